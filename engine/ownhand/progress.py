"""Long work is a plain function that calls a checkpoint often, to report progress and to stop."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from threading import Event
from typing import TypeAlias, TypeVar

from ownhand.errors import Cancelled

T = TypeVar("T")
Checkpoint: TypeAlias = Callable[[float], object]
"""Takes the share of the work that is done, from 0 to 1. Raises `Cancelled` to stop the work."""

TITLES = {
    "learning": "Learning the style",
    "tagging": "Finding details",
    "generalizing": "Choosing stand-ins",
    "rewording": "Rewording",
    "finishing": "Finishing the wording",
    "judging": "Judging the result",
}
"""Of the stages that the user is told about."""


class Share(float):
    """The share that is done, with the title of the stage that is under way."""

    stage = ""


def stage_of(done: float) -> str:
    return done.stage if isinstance(done, Share) else ""


def unwatched(done: float) -> None:
    """The checkpoint of work that nobody follows or cancels."""


def part(checkpoint: Checkpoint, start: float, end: float, title: str = "") -> Checkpoint:
    """The checkpoint for the part of a larger work that lies between `start` and `end`."""

    def report(done: float) -> object:
        share = Share(min(start + (end - start) * done, end))
        share.stage = stage_of(done) or title
        return checkpoint(share)

    return report


def held(checkpoint: Checkpoint, done: float) -> Checkpoint:
    """The checkpoint for a step that can be stopped, but does not move the bar."""
    return part(checkpoint, done, done)


def stages(checkpoint: Checkpoint, **weights: float) -> dict[str, Checkpoint]:
    """A checkpoint for each stage, in order. A weight is about how long its stage takes."""
    bounds = zip(weights, _bounds(weights.values()), strict=True)
    return {name: part(checkpoint, *own, TITLES.get(name, "")) for name, own in bounds}


def each(
    items: Collection[T], checkpoint: Checkpoint, sizes: Sequence[float] = ()
) -> Iterator[tuple[T, Checkpoint]]:
    """Each item with a checkpoint of its own. They take equally long, or as their `sizes` say."""
    bounds = zip(items, _bounds(sizes or [1] * len(items)), strict=True)
    return ((item, part(checkpoint, *own)) for item, own in bounds)


def _bounds(weights: Collection[float]) -> Iterator[tuple[float, float]]:
    ends = [*accumulate(weights, initial=0.0)]
    return pairwise(end / (ends[-1] or 1) for end in ends)


@contextmanager
def watched(
    progress: Checkpoint | None = None, cancel: Event | None = None
) -> Iterator[Checkpoint]:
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
