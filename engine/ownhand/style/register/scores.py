"""From counts to rates, standard scores and dimensions."""

import numpy as np

from ownhand.style.register.counting import Vector
from ownhand.style.register.features import DIMENSIONS, FEATURES, INDEX, VARIETY, WORD_LENGTH

VARIETY_WINDOW = 400
MOST_DEVIATIONS = 5.0

_VARIETY, _LENGTH = INDEX[VARIETY], INDEX[WORD_LENGTH]
_MEANS = np.array([feature.mean for feature in FEATURES])
HAS_NORM = np.array([feature.deviation > 0 for feature in FEATURES])
_DEVIATIONS = np.where(HAS_NORM, [feature.deviation for feature in FEATURES], 1.0)
SIGNS = np.array(
    [
        [np.sign(feature.loading) * (feature.dimension == dimension) for feature in FEATURES]
        for dimension in range(len(DIMENSIONS))
    ]
)
SPREADS = np.array([dimension.spread for dimension in DIMENSIONS])

# The variance that chance adds to a rate, times the words: Poisson's, for a count per 100 words.
_CHANCE = 100 * _MEANS
_CHANCE[[_VARIETY, _LENGTH]] = 50.0**2, 2.5**2
# Biber's deviations already hold as much chance as there is in texts of these lengths.
_NORMED_WORDS = np.full(len(FEATURES), 2000.0)
_NORMED_WORDS[_VARIETY] = VARIETY_WINDOW
# How the share of new words falls as a text grows.
_VARIETY_SLOPE = 0.7


def rates(counts: Vector, words: float, variety: float) -> Vector:
    """Per 100 words, and word length in letters. `variety` is as measured, on a text of any length.

    A short text has had less time to repeat itself, so its variety is projected to a full window.
    """
    values = 100 * counts / max(words, 1)
    values[_LENGTH] /= 100
    values[_VARIETY] = variety * _MEANS[_VARIETY] / _usual_variety(words)
    return values


def _usual_variety(words: float) -> float:
    repeats = 100 / _MEANS[_VARIETY] - 1
    return float(100 / (1 + repeats * min(words / VARIETY_WINDOW, 1) ** _VARIETY_SLOPE))


def standard_scores(values: Vector, words: float) -> Vector:
    """Deviations from Biber's means, each shrunk by the share of it that chance would explain.

    Unshrunk, one question in 40 words would stand 41 deviations out.
    """
    if words <= 0:
        return np.zeros(len(FEATURES))
    differences = values - _MEANS
    chance = _CHANCE * np.maximum(1 / words - 1 / _NORMED_WORDS, 0)
    shrunk = HAS_NORM * differences * _DEVIATIONS / (_DEVIATIONS**2 + chance)
    clipped: Vector = np.clip(shrunk, -MOST_DEVIATIONS, MOST_DEVIATIONS)
    return clipped


def dimension_scores(values: Vector, words: float) -> Vector:
    """Each is the sum of its features' standard scores, with the signs of their loadings."""
    scores: Vector = SIGNS @ standard_scores(values, words)
    return scores


def distance(first: Vector, second: Vector) -> float:
    """Between two sets of dimension scores, with each dimension in units of its spread."""
    return float(np.linalg.norm((first - second) / SPREADS))
