"""How the register of a text differs from that of another, such as its original."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ownhand.style.register.analysis import SHORT_WORDS, Analysis
from ownhand.style.register.counting import Vector
from ownhand.style.register.features import FEATURES, MAIN_DIMENSIONS, MEASURES, Feature
from ownhand.style.register.scores import HAS_NORM, SPREADS, distance, standard_scores

# In spreads of a dimension.
_NOTICEABLE, _LARGE = 0.2, 0.8
# A feature is lost or gained when a third of its uses are.
_KEPT_SHARE = 2 / 3
_MOST_NAMED = 4


@dataclass(frozen=True)
class Change:
    feature: Feature
    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.feature.label}: {self.before} to {self.after}"


@dataclass(frozen=True)
class Drift:
    shifts: tuple[float, ...]
    """On each dimension, after less before."""
    distance: float
    """The length of `shifts`, in spreads."""
    delta: float
    """Burrows' Delta."""
    ratios: Mapping[str, float] = field(repr=False)
    """Each rate after, over the rate before, for the features that were there before."""
    lost: tuple[Change, ...]
    gained: tuple[Change, ...]
    """Both have the largest change first."""
    is_rough: bool

    @property
    def summary(self) -> str:
        """Such as "Less personal, less persuasive."."""
        pairs = zip(np.array(self.shifts) / SPREADS, MAIN_DIMENSIONS, strict=False)
        phrases = [
            f"{_degree(size)} {dimension.quality}"
            for size, dimension in sorted(pairs, key=lambda pair: -abs(pair[0]))
            if abs(size) >= _NOTICEABLE
        ]
        summary = ", ".join(phrases).capitalize() or "Much the same tone"
        return summary + (" (a rough guide: the text is short)." if self.is_rough else ".")

    def __str__(self) -> str:
        lost = ", ".join(change.feature.label for change in self.lost[:_MOST_NAMED])
        return f"{self.summary} It now makes less use of {lost}." if lost else self.summary


def drift(before: Analysis, after: Analysis) -> Drift:
    first, second = np.array(before.dimensions), np.array(after.dimensions)
    moves = _standard(after) - _standard(before)
    changes = [
        Change(feature, len(before.spans[feature.name]), len(after.spans[feature.name]))
        for _, feature in sorted(zip(moves, FEATURES, strict=True), key=lambda p: -abs(p[0]))
        if feature.name not in MEASURES
    ]
    return Drift(
        tuple((second - first).tolist()),
        distance(first, second),
        burrows_delta(before, after),
        usage_ratios(before, after),
        tuple(c for c in changes if c.before and c.after <= _KEPT_SHARE * c.before),
        tuple(c for c in changes if c.after and c.before <= _KEPT_SHARE * c.after),
        min(before.words, after.words) < SHORT_WORDS,
    )


def burrows_delta(first: Analysis, second: Analysis) -> float:
    """The mean difference of standard scores, over the features that have a norm."""
    return float(np.abs(_standard(first) - _standard(second))[HAS_NORM].mean())


def usage_ratios(before: Analysis, after: Analysis) -> dict[str, float]:
    return {name: after.features[name] / rate for name, rate in before.features.items() if rate}


def _degree(size: float) -> str:
    return ("much " if abs(size) >= _LARGE else "") + ("more" if size > 0 else "less")


def _standard(analysis: Analysis) -> Vector:
    return standard_scores(np.array(list(analysis.features.values())), analysis.words)
