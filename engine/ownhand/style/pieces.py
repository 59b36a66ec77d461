"""Cuts samples into pieces, of which every fourth is held back for the verdict."""

from collections.abc import Sequence

from ownhand.text.edits import Span
from ownhand.text.sentences import passages

FEWEST_SAMPLES = 3
HELD_BACK_EVERY = 4
_PIECE_CHARACTERS = 2000


def longest_piece(samples: Sequence[str]) -> int:
    """Whole samples, unless they are too few to hold one back or too long for one step."""
    return _PIECE_CHARACTERS if len(samples) >= FEWEST_SAMPLES else 0


def cut(samples: Sequence[str], longest: int) -> list[str]:
    pieces = []
    for sample in samples:
        start = 0
        for span in passages(sample) if len(sample) > longest else [Span(0, len(sample))]:
            if span.end - start > longest or span.end == len(sample):
                pieces.append(sample[start : span.end])
                start = span.end
    return pieces


def held_back_share(pieces: int) -> int:
    """Piece n is held back if n % HELD_BACK_EVERY is this."""
    return min(HELD_BACK_EVERY, pieces) - 1


def not_held_back(samples: Sequence[str]) -> list[str]:
    pieces = cut(samples, longest_piece(samples))
    held_back = held_back_share(len(pieces))
    return [piece for n, piece in enumerate(pieces) if n % HELD_BACK_EVERY != held_back]
