"""Meaning, by two models that steer nothing. Their answers are kept on disk."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from joblib import Memory
from scipy.stats import binomtest

from benchmarks import judges
from benchmarks.rewriter.reworded import is_reworded

Pairs = Sequence[tuple[str, str]]


def report_similarity(name: str, posts: Pairs, cache: Path) -> None:
    similarity = Memory(cache, verbose=0).cache(_similarity)
    found = np.array([similarity(*pair) for pair in posts])
    print(f"  {name:16} {found.mean():.3f}, lowest twentieth under {np.percentile(found, 5):.3f}")


def report_entailment(name: str, pairs: Pairs, most: int, cache: Path) -> None:
    """On a random sample of the pairs that were reworded."""
    entail = Memory(cache, verbose=0).cache(_entail_both_ways)
    reworded = [pair for pair in pairs if is_reworded(*pair)]
    held = [entail(*pair) for pair in Random(0).sample(reworded, min(most, len(reworded)))]
    if not held:
        print(f"  {name:16} nothing was reworded")
        return
    low, high = binomtest(sum(held), len(held)).proportion_ci(method="wilson")
    print(
        f"  {name:16} {np.mean(held):.0%} ({low:.0%} to {high:.0%}), "
        f"on {len(held)} of the {len(reworded)} reworded among {len(pairs)}",
        flush=True,
    )


def _similarity(old: str, new: str) -> float:
    return float(judges.similarities([(old, new)])[0])


def _entail_both_ways(old: str, new: str) -> bool:
    return judges.entails(old, new) and judges.entails(new, old)
