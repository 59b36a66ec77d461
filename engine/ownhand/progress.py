"""Long work is a plain function that calls a checkpoint often, to report progress and to stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TypeAlias

from ownhand.errors import Cancelled

Checkpoint: TypeAlias = Callable[[float], object]
"""Takes the share of the work that is done, from 0 to 1. Raises `Cancelled` to stop the work."""


def unwatched(done: float) -> None:
    """The checkpoint of work that nobody follows or cancels."""


def part(checkpoint: Checkpoint, start: float, end: float) -> Checkpoint:
    """The checkpoint for the part of a larger work that lies between `start` and `end`."""
    return lambda done: checkpoint(start + (end - start) * done)


@contextmanager
def watched(progress: Checkpoint | None, cancel: Event | None) -> Iterator[Checkpoint]:
    """One checkpoint for a public call's `progress` and `cancel`. It reports 1 at the end."""

    def checkpoint(done: float) -> None:
        if progress is not None:
            progress(done)
        if cancel is not None and cancel.is_set():
            raise Cancelled("Cancelled. Nothing was changed.")

    checkpoint(0.0)
    yield checkpoint
    if progress is not None:
        progress(1.0)
