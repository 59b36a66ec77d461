"""Strings that lead straight to a person. Each goes whole, however it is typed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ownhand.privacy.leaks.clue import Clue
from ownhand.privacy.leaks.identifiers import (
    codes,
    coordinates,
    digits,
    emails,
    handles,
    machines,
    passwords,
    public,
)
from ownhand.privacy.leaks.unwrapped import Unwrapped
from ownhand.text.edits import Span


def find(text: str) -> Iterator[Clue]:
    """What is removed by default comes first, and no two of those overlap."""
    unwrapped = Unwrapped(text)
    text = unwrapped.text
    unpublic = public.blotted(text)
    # The surest first: it names the kind where several rules find one string.
    clues = [
        *passwords.find(text),
        *emails.find(text),
        *machines.find(text),
        *handles.find(text),
        *codes.shaped(text),
        *codes.personal(text),
        *coordinates.find(text),
        *digits.phones(unpublic),
        *codes.labelled(unpublic),
        *codes.loose(unpublic),
        *digits.others(unpublic),
    ]
    removed = _united(clue for clue in clues if clue.default == "remove")
    for clue in chain(removed, (clue for clue in clues if clue.default != "remove")):
        yield replace(clue, span=unwrapped.span(clue.span))


def _united(clues: Iterable[Clue]) -> list[Clue]:
    """Clues that overlap become one, so that no half is left."""
    groups: list[tuple[int, Clue]] = []
    for rank, clue in sorted(enumerate(clues), key=lambda ranked: ranked[1].span):
        if groups and groups[-1][1].span.overlaps(clue.span):
            last_rank, last = groups.pop()
            span = Span(last.span.start, max(last.span.end, clue.span.end))
            rank, clue = (
                min(rank, last_rank),
                replace(last if last_rank < rank else clue, span=span),
            )
        groups.append((rank, clue))
    return [clue for _, clue in groups]
