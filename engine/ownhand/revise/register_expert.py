"""What each candidate would do to the register: a plea must not come out as a report."""

from collections.abc import Sequence

import numpy as np

from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.candidate import Candidate
from ownhand.revise.context import Contexts
from ownhand.style.register.counting import Vector, count_features
from ownhand.style.register.features import FEATURES, INDEX, WORD_LENGTH
from ownhand.style.register.reference import USUAL
from ownhand.style.register.scores import SIGNS, SPREADS

_BATCH = 24
_MEANS, _DEVIATIONS = np.array([USUAL[feature.name] for feature in FEATURES]).T


def register_moves(
    texts: Sequence[str],
    candidates: Sequence[Candidate],
    parser: Parser,
    checkpoint: Checkpoint = unwatched,
) -> Vector:
    """[candidates, features]: the change in each standard score, were the text 100 words long.

    At its true length, an edit would weigh less in a long text, which then gets more of them.
    """
    contexts = [Contexts(text) for text in texts]
    counted: dict[str, Vector] = {}
    moves = np.zeros((len(candidates), len(FEATURES)))
    for first in range(0, len(candidates), _BATCH):
        checkpoint(first / len(candidates))
        changes = [
            (row, *contexts[candidate.text].around([edit]))
            for row, candidate in enumerate(candidates[first : first + _BATCH], first)
            for edit in candidate.edits
        ]
        sides = dict.fromkeys(side for _, *pair in changes for side in pair)
        new = [side for side in sides if side not in counted]
        for side, tokens in zip(new, parser.parse_all(new), strict=True):
            counted[side] = _surplus(*count_features(side, tokens))
        for row, before, after in changes:
            moves[row] += counted[after] - counted[before]
    moves /= _DEVIATIONS
    return moves


def on_dimensions(moves: Vector) -> Vector:
    """[candidates, dimensions], in spreads."""
    shifts: Vector = moves @ SIGNS.T / SPREADS
    return shifts


def _surplus(counts: Vector, words: int) -> Vector:
    """Letters count beyond those of so many ordinary words, and per 100 like the rest."""
    length = INDEX[WORD_LENGTH]
    counts[length] = (counts[length] - words * _MEANS[length]) / 100
    return counts
