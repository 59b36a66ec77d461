"""Whether a draft fits another of the user's profiles better than the chosen one.

The panel cannot say: it is trained to see one writer through their changes of register.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ownhand.errors import InputError
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, each, held, stages, unwatched
from ownhand.style.comparison.classifier import Classifier
from ownhand.style.comparison.reading import Side, cut, parsed, read_side
from ownhand.style.comparison.validation import cross_validate
from ownhand.text.sentences import count_words

_LEAST_ACCURACY = 0.65
_OWN_PERCENTILE = 2
_FEWEST_WORDS = 20
_MOST_PASSAGES = 64


@dataclass(frozen=True)
class Rival:
    """Another profile, and what tells it from the chosen one."""

    name: str
    classifier: Classifier
    threshold: float
    """Hardly any of the chosen profile's own passages score lower."""
    gap: float
    """Between the mean scores of the two profiles."""


def find_rivals(
    own: Sequence[str],
    others: Mapping[str, Sequence[str]],
    parser: Parser,
    checkpoint: Checkpoint = unwatched,
) -> list[Rival]:
    """Those of the other profiles that are large and different enough to be told from `own`."""
    rivals: list[Rival] = []
    stage = stages(checkpoint, own=1, others=len(others))
    home = _side(own, parser, stage["own"]) if others else None
    for name, share in each(others if home else (), stage["others"]):
        side = _side(others[name], parser, share)
        if home and side and (rival := _rival(name, home, side, held(share, 1))):
            rivals.append(rival)
    return rivals


def better_fit(
    draft: str, rivals: Sequence[Rival], parser: Parser, checkpoint: Checkpoint = unwatched
) -> str | None:
    """The name of the profile, if there is one."""
    pieces = cut(draft)[:_MOST_PASSAGES] if rivals else []
    if sum(map(count_words, pieces)) < _FEWEST_WORDS:
        return None
    passages = parsed(pieces, parser, checkpoint)
    margins = {
        rival.name: (rival.threshold - fmean(map(rival.classifier.score, passages))) / rival.gap
        for rival in rivals
    }
    best = max(margins, key=margins.__getitem__)
    return best if margins[best] > 0 else None


def _side(texts: Sequence[str], parser: Parser, checkpoint: Checkpoint) -> Side | None:
    try:
        return read_side(texts, parser, "The profile", checkpoint)
    except InputError:
        return None


def _rival(name: str, home: Side, other: Side, checkpoint: Checkpoint) -> Rival | None:
    validation = cross_validate(home, other, checkpoint)
    is_own = validation.table.is_first
    own, theirs = validation.scores[is_own], validation.scores[~is_own]
    gap = float(own.mean() - theirs.mean())
    if validation.interval[0] < _LEAST_ACCURACY or gap <= 0:
        return None
    threshold = min(float(np.percentile(own, _OWN_PERCENTILE)), 0.0)
    return Rival(name, validation.table.classifier(), threshold, gap)
