"""How well two sides can be told apart, on writing that the classifier has not seen."""

from dataclasses import dataclass, field
from math import sqrt

import numpy as np

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.comparison.classifier import Table
from ownhand.style.comparison.reading import FOLDS, Side
from ownhand.style.register.counting import Vector

_DEVIATIONS = 1.96


@dataclass(frozen=True)
class Validation:
    table: Table = field(repr=False)
    scores: Vector = field(repr=False)
    """Of each passage, from the fold that held it out."""
    accuracy: float
    """The mean of the two sides' accuracies, so that chance is a half whatever their sizes."""
    interval: tuple[float, float]


def cross_validate(first: Side, second: Side, checkpoint: Checkpoint = unwatched) -> Validation:
    checkpoint(0.0)
    table = Table(first.passages, second.passages)
    folds = np.concatenate([first.groups, second.groups]) % FOLDS
    scores = np.zeros(len(folds))
    for fold in range(FOLDS):
        checkpoint(fold / FOLDS)
        scores[folds == fold] = table.held_out_scores(folds == fold)
    # An unseen passage has fewer known grams, so on little text all lean to the shorter side.
    middle = (scores[table.is_first].mean() + scores[~table.is_first].mean()) / 2
    is_right = (scores > middle) == table.is_first
    accuracy = float(is_right[table.is_first].mean() + is_right[~table.is_first].mean()) / 2
    return Validation(table, scores, accuracy, interval(accuracy, _trials(first), _trials(second)))


def interval(accuracy: float, first: float, second: float) -> tuple[float, float]:
    """Wilson's 95% interval for a mean of two accuracies, from so many trials each."""
    share = _DEVIATIONS**2 * (1 / first + 1 / second) / 4
    reach = sqrt(share * accuracy * (1 - accuracy) + share**2 / 4)
    low, high = ((accuracy + share / 2 + sign * reach) / (1 + share) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


def _trials(side: Side) -> float:
    """The passages of one text are alike, so they count as one trial."""
    sizes = np.bincount(side.groups)
    return float(sizes.sum() ** 2 / (sizes**2).sum())
