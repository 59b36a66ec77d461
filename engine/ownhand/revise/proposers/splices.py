"""Saves what is sound in a refused wording, by putting some of the source's words back.

The guard refuses a whole sentence for one wrong phrase, and drawing again mostly repeats it.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product

import regex

_CHUNK = regex.compile(r"\S+\s*")
_ANCHOR = 2
"""So many words in a row, the same in both, are a place where one may go on as the other."""
_MOST_CHANGES = 5


def splices(source: str, wording: str) -> Iterator[str]:
    """Every mixture of the two that keeps some of the changes, and not all."""
    parts = _aligned(_CHUNK.findall(source + " "), _CHUNK.findall(wording + " "))
    for picked in product(*parts):
        if (mixed := "".join(picked).strip()) not in (source, wording):
            yield mixed


def _aligned(old: Sequence[str], new: Sequence[str]) -> list[tuple[str, ...]]:
    """The stretches of the sentence in turn, each with its one or two versions."""
    plain = ([word.strip().replace("’", "'") for word in side] for side in (old, new))
    blocks = SequenceMatcher(None, *plain, autojunk=False).get_matching_blocks()
    longest = sorted((b for b in blocks if b.size >= _ANCHOR), key=lambda b: -b.size)
    parts: list[tuple[str, ...]] = []
    old_at = new_at = 0
    for old_start, new_start, size in (*sorted(longest[: _MOST_CHANGES - 1]), blocks[-1]):
        versions = "".join(old[old_at:old_start]), "".join(new[new_at:new_start])
        parts += [tuple(dict.fromkeys(versions)), ("".join(new[new_start : new_start + size]),)]
        old_at, new_at = old_start + size, new_start + size
    return parts
