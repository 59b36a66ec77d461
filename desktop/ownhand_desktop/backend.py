"""What the worker threads share. The heavy imports happen here, after the window has shown."""

import gc
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ownhand.engine import Engine
    from ownhand.library import Library


class Backend:
    """The Engine and the library, each made once for all the workers."""

    def __init__(self, notify: Callable[[str], object]) -> None:
        self._notify, self._device = notify, "auto"
        self._engine: Engine | None = None
        self._library: Library | None = None
        self.answering_key = threading.Lock()
        """Long jobs wait while it is held. Beside busy Python, a pass is six times slower."""
        # Two locks, so that importing torch never holds up a save.
        self._starting, self._unlocking = threading.Lock(), threading.Lock()

    @property
    def engine(self) -> "Engine":
        with self._starting:
            if self._engine is None:
                from ownhand.engine import Engine

                self._engine = Engine(self._device, self._notify)
                # A full collection over torch's objects would stall the window.
                gc.freeze()
            return self._engine

    def use_device(self, name: str) -> None:
        self._device = name
        engine = self.engine
        from ownhand.models.device import choose_device

        if engine.device != (device := choose_device(name)):
            engine.move_to(device)

    @property
    def is_unlocked(self) -> bool:
        return self._library is not None

    def library(self, passphrase: str | None = None) -> "Library":
        """Creates the store if there is none."""
        with self._unlocking:
            from ownhand.library import Library

            if self._library is None:
                self._library = Library(passphrase)
            return self._library

    def close(self) -> None:
        if self._library is not None:
            self._library.close()

    def existing_library(self) -> "Library | None":
        from ownhand.library import store_exists

        return self.library() if store_exists() else None
