"""Bootstrap estimates, and tables of them."""

import numpy as np

from benchmarks.differential.charts import Curves, Estimate
from benchmarks.metrics import Scores, Statistic, resampled


def estimate(statistic: Statistic, count: int) -> Estimate:
    low, high = np.nanpercentile(resampled(statistic, count), [2.5, 97.5])
    return float(statistic(np.arange(count))), float(low), float(high)


def mean(values: Scores) -> Estimate:
    return estimate(lambda rows: values[rows].mean(), len(values))


def ratio(above: Scores, below: Scores) -> Estimate:
    """Of the sums, so that a text without the feature still counts."""
    return estimate(lambda rows: above[rows].sum() / (below[rows].sum() or np.nan), len(above))


def print_table(title: str, curves: Curves) -> None:
    print(title)
    for name, curve in curves.items():
        cells = (f"{value:.3f} ({low:.3f} to {high:.3f})" for value, low, high in curve)
        print(f"  {name:28}" + "".join(f"{cell:>29}" for cell in cells), flush=True)
