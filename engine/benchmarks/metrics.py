"""Equal error rates, with intervals over authors."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

Scores: TypeAlias = NDArray[np.float64]
"""[targets, gallery]. Row i is by the writer of column i."""
Statistic: TypeAlias = Callable[[NDArray[np.int64]], float]
"""Takes the rows to use."""

_RESAMPLES = 500


def equal_error_rate(scores: Scores) -> float:
    return _equal_error(*_trials(scores))


def rate_of_rows(scores: Scores) -> Statistic:
    own, strangers = _trials(scores)
    return lambda rows: _equal_error(own[rows], strangers[rows])


def rate_with_interval(scores: Scores) -> str:
    return with_interval(rate_of_rows(scores), len(scores))


def resampled(statistic: Statistic, count: int) -> list[float]:
    draws = np.random.default_rng(0).integers(count, size=(_RESAMPLES, count))
    return [statistic(rows) for rows in draws]


def with_interval(statistic: Statistic, authors: int) -> str:
    """The statistic over all authors, and its 95% bootstrap interval."""
    low, high = np.percentile(resampled(statistic, authors), [2.5, 97.5])
    return f"{statistic(np.arange(authors)):.3f} ({low:.3f}-{high:.3f})"


def ratio_with_interval(above: Scores, below: Scores) -> str:
    """Of the sums of two figures that each author has."""
    return with_interval(lambda rows: float(above[rows].sum() / below[rows].sum()), len(above))


def share_with_interval(outcomes: Sequence[bool]) -> str:
    """With Wilson's 95% interval."""
    count, total = sum(outcomes), len(outcomes)
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count} of {total}, {count / total:.1%} ({low:.1%}-{high:.1%})"


def _trials(scores: Scores) -> tuple[Scores, Scores]:
    is_own = np.eye(len(scores), scores.shape[1], dtype=np.bool_)
    return scores[is_own], scores[~is_own].reshape(len(scores), -1)


def _equal_error(own: Scores, strangers: Scores) -> float:
    """An attacker who is reliably wrong can turn the answer round, so 0.7 counts as 0.3."""
    own, strangers = np.sort(own), np.sort(strangers, axis=None)
    thresholds = np.concatenate([own, strangers, [np.inf]])
    misses = np.searchsorted(own, thresholds) / len(own)
    false_alarms = 1 - np.searchsorted(strangers, thresholds) / len(strangers)
    crossing = np.argmin(np.abs(misses - false_alarms))
    rate = float(misses[crossing] + false_alarms[crossing]) / 2
    return min(rate, 1 - rate)
