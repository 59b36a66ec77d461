"""What a worker thread owns. The heavy imports happen here, after the window has shown."""

import gc
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ownhand.library import Library
    from ownhand.tasks import Tasks


class Backend:
    def __init__(self) -> None:
        self._library: Library | None = None
        self.sample_texts: dict[str, list[str]] = {}
        """Each profile's samples as last listed, so that a keystroke need not read the store."""

    @cached_property
    def tasks(self) -> "Tasks":
        from ownhand.tasks import Tasks

        tasks = Tasks()
        # A full collection over torch's objects would stall the window.
        gc.freeze()
        return tasks

    def library(self, passphrase: str | None = None) -> "Library":
        from ownhand.library import Library

        if self._library is None:
            self._library = Library(passphrase)
        return self._library

    def close(self) -> None:
        if self._library is not None:
            self._library.close()
