"""How well the attackers link revised posts to a writer, in each view."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from joblib import Memory

from benchmarks.attackers import Attackers
from benchmarks.metrics import Scores, Statistic, rate_with_interval, resampled
from benchmarks.protocol import Posts, Study
from benchmarks.rewriter.views import View, common_words, four_views
from benchmarks.rows import read_rows


class Linker:
    """The attackers of a study in one view. They are fitted once, and kept in `cache`."""

    def __init__(self, study: Study, view: View, cache: Path | None = None) -> None:
        self.view = view
        self._attackers = Memory(cache, verbose=0).cache(_fitted)(view.of_study(study))

    def scores(self, texts: Sequence[Posts]) -> Scores:
        return np.asarray(self._attackers.scores([*map(self.view.of, texts)])["mean"])


def load_views(corpora: Path, cache: Path) -> list[View]:
    return four_views(Memory(cache, verbose=0).cache(_common_words)(corpora))


def share_removed(before: Scores, after: Scores) -> Statistic:
    """Of the writers' mean score. Strangers score 0, so 1 makes them strangers."""
    old, new = np.diagonal(before), np.diagonal(after)
    return lambda rows: float(1 - new[rows].sum() / old[rows].sum())


def distance_closed(source: Scores, revised: Scores, own: Scores) -> Statistic:
    """From the score of the source's posts to that of the target's own."""
    start, reached, goal = map(np.diagonal, (source, revised, own))
    return lambda rows: float((reached - start)[rows].sum() / (goal - start)[rows].sum())


def percent(statistic: Statistic, count: int) -> str:
    """With its 95% bootstrap interval."""
    low, high = np.percentile(resampled(statistic, count), [2.5, 97.5])
    return f"{statistic(np.arange(count)):.0%} ({low:.0%} to {high:.0%})"


def report_anonymize(
    linker: Linker, untouched: Sequence[Posts], runs: Mapping[str, Sequence[Posts]]
) -> None:
    before = linker.scores(untouched)
    print(f"{linker.view.name}: score removed, EER, mean score, named first")
    scored = {name: linker.scores(texts) for name, texts in runs.items()}
    for name, after in {"untouched": before, **scored}.items():
        first = int((after.argmax(axis=1) == np.arange(len(after))).sum())
        print(
            f"  {name:16} {percent(share_removed(before, after), len(after)):22} "
            f"{rate_with_interval(after)}  {np.diagonal(after).mean():5.2f}  {first}",
            flush=True,
        )
    for name in [*scored][1:]:
        # On the same authors, so the interval is narrower than those of the two runs.
        gain = share_removed(before, before - next(iter(scored.values())) + scored[name])
        print(f"  {name}, above the first run: {percent(gain, len(before))}")


def report_rewrite(
    linker: Linker,
    sources: Sequence[Posts],
    targets: Sequence[Posts],
    runs: Mapping[str, Sequence[Posts]],
) -> None:
    start, goal = linker.scores(sources), linker.scores(targets)
    rows = {"untouched": start, **{name: linker.scores(texts) for name, texts in runs.items()}}
    print(f"{linker.view.name}: distance closed, the target's mean score")
    for name, scores in {**rows, "the target's own": goal}.items():
        closed = percent(distance_closed(start, scores, goal), len(scores))
        print(f"  {name:16} {closed:22} {np.diagonal(scores).mean():5.2f}", flush=True)


def _fitted(study: Study) -> Attackers:
    return Attackers(study)


def _common_words(corpora: Path) -> tuple[str, ...]:
    return common_words(row["text"] for row in read_rows(corpora, "core", ("text",)))
