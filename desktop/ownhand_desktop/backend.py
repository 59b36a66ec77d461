"""What a worker thread owns. The heavy imports happen here, after the window has shown."""

import gc
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ownhand.library import Library
    from ownhand.tasks import Tasks


class Vault:
    """The library, unlocked once for all the workers that share it."""

    def __init__(self) -> None:
        self._library: Library | None = None
        self._opening = threading.Lock()

    @property
    def is_open(self) -> bool:
        return self._library is not None

    def open(self, passphrase: str | None) -> "Library":
        with self._opening:
            from ownhand.library import Library

            if self._library is None:
                self._library = Library(passphrase)
            return self._library

    def close(self) -> None:
        if self._library is not None:
            self._library.close()


class Backend:
    def __init__(self, vault: Vault, notify: Callable[[str], object]) -> None:
        self._vault, self._notify = vault, notify
        self._device = "auto"

    def use_device(self, name: str) -> None:
        from ownhand.models.device import choose_device

        self._device = name
        if self.tasks.device != (device := choose_device(name)):
            self.tasks.move_to(device)

    @cached_property
    def tasks(self) -> "Tasks":
        from ownhand.tasks import Tasks

        tasks = Tasks(self._device, self._notify)
        # A full collection over torch's objects would stall the window.
        gc.freeze()
        return tasks

    @property
    def is_unlocked(self) -> bool:
        return self._vault.is_open

    def library(self, passphrase: str | None = None) -> "Library":
        """Creates the store if there is none."""
        return self._vault.open(passphrase)

    def existing_library(self) -> "Library | None":
        from ownhand.library import store_exists

        return self.library() if store_exists() else None
