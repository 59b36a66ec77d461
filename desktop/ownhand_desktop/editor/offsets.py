"""Qt counts UTF-16 units, in which an emoji takes two; the engine counts characters."""

from bisect import bisect_left
from collections.abc import Sequence

import regex

_TWO_UNITS = regex.compile("[\U00010000-\U0010ffff]")


def to_qt(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_qt(text: str, position: int) -> int:
    units = text.encode("utf-16-le", "surrogatepass")[: 2 * position]
    return len(units.decode("utf-16-le", "surrogatepass"))


def all_to_qt(text: str, offsets: Sequence[int]) -> list[int]:
    """`to_qt` for many offsets, in one pass over the text."""
    wide = [match.start() for match in _TWO_UNITS.finditer(text)]
    return [min(offset, len(text)) + bisect_left(wide, offset) for offset in offsets]
