"""Arnold's study of what private rewriting does to register, on excerpts from CORE."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.differential import charts
from benchmarks.differential.charts import Curves, Estimate
from benchmarks.differential.estimates import mean, print_table, ratio
from benchmarks.differential.rewrites import EPSILONS, rewrite_all
from benchmarks.metrics import Scores
from benchmarks.rows import read_rows
from ownhand.models.catalogue import lookup, require
from ownhand.models.parser import Parser
from ownhand.style.register.analysis import Analysis, analyze
from ownhand.style.register.drift import burrows_delta
from ownhand.style.register.features import MAIN_DIMENSIONS
from ownhand.text.sentences import count_words

EXCERPTS = 40
WORDS = 400
_EXCERPTS_A_BATCH = 4
# Those that the paper finds lost or gained.
_FEATURES = {
    "first_person_pronouns": "I, we",
    "second_person_pronouns": "you",
    "third_person_pronouns": "he, she, they",
    "wh_question": "Direct questions",
    "place_adverbials": "Place adverbials",
    "time_adverbials": "Time adverbials",
    "because": "because",
    "though": "although, though",
    "other_adv_sub": "since, while, whereas",
}

Measure = Callable[[Sequence[Analysis]], Estimate]


def excerpts(corpora: Path, count: int) -> list[str]:
    """The openings of long enough texts, from each register in turn."""
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for row in read_rows(corpora, "core", ("register", "text")):
        if count_words(text := row["text"]) > WORDS:
            texts[row["register"]].append(text.removesuffix(text.split(None, WORDS)[-1]).rstrip())
    return [text for turn in zip(*texts.values(), strict=False) for text in turn][:count]


def report(corpora: Path, count: int, work: Path, images: Path | None) -> None:
    texts = excerpts(corpora, count)
    rewrites = rewrite_all(texts, _EXCERPTS_A_BATCH, work)
    parser = Parser(require(lookup("parser")))
    before = [analyze(text, parser) for text in texts]
    analyses = {
        name: [[analyze(text, parser) for text in own] for own in budgets]
        for name, budgets in rewrites.items()
    }

    def measured(measures: Mapping[str, Measure]) -> dict[str, Curves]:
        panels: dict[str, Curves] = {}
        for title, measure in measures.items():
            panels[title] = {name: [*map(measure, budgets)] for name, budgets in analyses.items()}
            print_table(title, panels[title])
        return panels

    def delta(after: Sequence[Analysis]) -> Estimate:
        return mean(np.array([*map(burrows_delta, before, after)]))

    def usage(name: str) -> Measure:
        return lambda after: ratio(_rates(after, name), _rates(before, name))

    def shift(at: int) -> Measure:
        return lambda after: mean(_scores(after)[:, at] - _scores(before)[:, at])

    print(f"{len(texts)} excerpts of {WORDS} words, at ε = {', '.join(map(str, EPSILONS))}")
    apart = mean(np.array([*map(burrows_delta, before, before[1:])]))
    print(f"Delta between unrelated excerpts: {apart[0]:.3f}")
    measured({"Words, as a share": lambda after: ratio(_words(after), _words(before))})
    deltas = measured({"Burrows' Delta over Biber's features": delta})
    ratios = measured({title: usage(name) for name, title in _FEATURES.items()})
    shifts = measured(
        {f"{d.low} (−) to {d.high} (+)": shift(at) for at, d in enumerate(MAIN_DIMENSIONS)}
    )
    if images:
        charts.by_budget(images / "dp-delta.png", "Distance from the original", deltas, 1, 0)
        charts.by_budget(images / "dp-usage.png", "Rate after, over rate before", ratios, 3, 1)
        charts.by_budget(images / "dp-dimensions.png", "Shift on each dimension", shifts, 2, 0)


def _rates(analyses: Sequence[Analysis], name: str) -> Scores:
    return np.array([analysis.features[name] for analysis in analyses])


def _scores(analyses: Sequence[Analysis]) -> Scores:
    return np.array([analysis.dimensions for analysis in analyses])


def _words(analyses: Sequence[Analysis]) -> Scores:
    return np.array([analysis.words for analysis in analyses], np.float64)
