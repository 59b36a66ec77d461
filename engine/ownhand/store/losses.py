"""Tells a change that a writer may want back from ordinary typing."""

_NOTABLE_CHARACTERS = 40


def loses_much(old: str, new: str) -> bool:
    """Whether the stretch of `old` that was deleted or replaced is worth getting back."""
    start = _shared_length(old, new)
    end = _shared_length(old[start:][::-1], new[start:][::-1])
    lost = len(old) - start - end
    return lost >= _NOTABLE_CHARACTERS or (lost > 1 and lost == len(old))


def _shared_length(first: str, second: str) -> int:
    """Of their beginnings. By halves, since this runs at every keystroke."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
