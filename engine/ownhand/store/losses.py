"""Tells a change that a writer may want back from ordinary typing."""

from ownhand.text.edits import shared_ends

_NOTABLE_CHARACTERS = 40


def loses_much(old: str, new: str) -> bool:
    """Whether the stretch of `old` that was deleted or replaced is worth getting back."""
    start, end = shared_ends(old, new)
    lost = len(old) - start - end
    return lost >= _NOTABLE_CHARACTERS or (lost > 1 and lost == len(old))
