"""Searches of a long text that can be paused, and find what an unbroken search would."""

import time
from collections.abc import Generator, Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias, TypeVar

import regex

from ownhand.jobs import Job

T = TypeVar("T")

Search: TypeAlias = Iterator[T | None]
"""Yields what it finds, and None wherever it could pause without having found anything."""
Steps: TypeAlias = Generator[None, None, T]
"""Work inside a search: it yields only pauses, and returns its result."""

_REACH = 4000
_STEP_SECONDS = 0.03


def matches(
    pattern: regex.Pattern[str], text: str, *, overlapped: bool = False
) -> Steps[list[regex.Match[str]]]:
    """What `finditer` gives, for a pattern that never matches an empty string."""
    yield None
    if len(text) <= _REACH:
        return list(pattern.finditer(text, overlapped=overlapped))
    bounded, found, position = _bounded(pattern, _REACH), [], 0
    yield None
    while position < len(text):
        if match := bounded.match(text, position):
            found.append(match)
            position = max(position + 1, match.start() + 1 if overlapped else match.end())
        else:
            position += _REACH
        yield None
    return found


def paced(search: Iterable[T | None], done: float) -> Job[list[T]]:
    """All that `search` finds. Its pauses are far too many to pass on, so a clock thins them."""
    found = []
    yield done
    due = time.monotonic() + _STEP_SECONDS
    for item in search:
        if item is not None:
            found.append(item)
        if time.monotonic() >= due:
            yield done
            due = time.monotonic() + _STEP_SECONDS
    return found


def unpaused(search: Iterable[T | None]) -> Iterator[T]:
    return (item for item in search if item is not None)


@lru_cache(maxsize=256)
def _bounded(pattern: regex.Pattern[str], reach: int) -> regex.Pattern[str]:
    """Limits where a match may start. Slicing the text would also limit what it can see."""
    return regex.compile(rf"(?s:.{{0,{reach - 1}}}?)\K(?:{pattern.pattern})", pattern.flags)
