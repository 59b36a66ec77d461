"""Long work is a generator that pauses often, so that one thread can share it and cancel it."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from threading import Event
from typing import TypeAlias, TypeVar

from ownhand.errors import Cancelled

T = TypeVar("T")
Pause = TypeVar("Pause")

Job: TypeAlias = Generator[float, None, T]
"""Yields the share of the work that is done, from 0 to 1, and returns the result."""

ProgressCallback: TypeAlias = Callable[[float], object]


def run(job: Job[T], progress: ProgressCallback | None = None, cancel: Event | None = None) -> T:
    """Run `job` to its end on this thread."""
    with closing(job):
        while cancel is None or not cancel.is_set():
            try:
                done = next(job)
            except StopIteration as end:
                result: T = end.value
                if progress is not None:
                    progress(1.0)
                return result
            if progress is not None:
                progress(done)
    raise Cancelled("Cancelled. Nothing was changed.")


def stage(job: Job[T], start: float, end: float) -> Job[T]:
    """Run `job` as the part of a larger one that lies between `start` and `end`."""
    return relayed(job, lambda done: start + (end - start) * done)


def relayed(job: Job[T], convert: Callable[[float], Pause]) -> Generator[Pause, None, T]:
    """Run `job`, and at each of its pauses yield what `convert` makes of its progress."""
    with closing(job):
        while True:
            try:
                done = next(job)
            except StopIteration as finished:
                result: T = finished.value
                return result
            yield convert(done)


def single_step(work: Callable[[], T]) -> Job[T]:
    """A job for work too short to pause."""
    yield 0.0
    return work()


def gathered(items: Iterable[T], step: int) -> Job[list[T]]:
    """`list(items)`, with a pause after each `step` of them."""
    found = []
    for item in items:
        found.append(item)
        if not len(found) % step:
            yield 0.0
    return found


def until(job: Job[T], is_over: Callable[[], bool]) -> Job[T | None]:
    """Give `job` up at its first pause after `is_over`, with None as the result."""
    with closing(job):
        while not is_over():
            try:
                done = next(job)
            except StopIteration as finished:
                result: T = finished.value
                return result
            yield done
    return None
