"""Measures the bands of the linkability report on runs of the rewriter's benchmark."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import comb

from benchmarks.metrics import Scores, ratio_with_interval
from benchmarks.protocol import POSTS, Posts
from benchmarks.rewriter.linking import Linker
from benchmarks.rewriter.records import finished, read_records, results, run_file
from benchmarks.rewriter.studies import Plan, load_plan
from benchmarks.rewriter.views import View
from ownhand import Engine, InputError
from ownhand.privacy.bands import FEWEST_WORDS, bundled_bands
from ownhand.privacy.linkability import links_to
from ownhand.privacy.weighing import FEWEST_HELD_BACK_WORDS, weigh
from ownhand.style.learning import learn
from ownhand.style.strength import SUSPECTS

_MEASURED = ("lower", "higher")
_UNJUDGED = "too short"


@dataclass(frozen=True)
class Trial:
    corpus: str
    author: int
    is_revised: bool
    band: str
    picked: float
    """The chance that the attackers put the writer before eleven others drawn at random."""


def report(
    corpora: Path, names: Sequence[str], work: Path | None, runs: Sequence[str], output: Path | None
) -> None:
    """`output` gets the bundled bands with the measured rates. The cut is not refitted.

    Each author's posts come from the first of `runs` that has finished them.
    """
    if work is None:
        raise InputError("Give the rewriter's benchmark folder as --work.")
    engine, trials, links = Engine(), list[Trial](), list[tuple[bool, bool]]()
    for name in names:
        plan = load_plan(corpora, name, "anonymize")
        revised: list[Posts] = []
        for run in runs:
            records = read_records(run_file(work, name, "anonymize", run))
            more = results(finished(records, [case.posts for case in plan.cases]))[len(revised) :]
            print(f"{name}: {len(more)} authors of {run}")
            revised += more
        if not revised:
            raise InputError(f"No author's posts of {name} are all written yet.")
        trials += _trials(engine, name, plan, revised, work / "cache")
        links += _links(engine, revised)
    for is_revised, side in ((True, "anonymized"), (False, "untouched")):
        for name in (*names, "all"):
            own = [t for t in trials if name in (t.corpus, "all") and t.is_revised == is_revised]
            print(f"{name}, {side}: {len(own)} posts")
            for band in (_UNJUDGED, *_MEASURED):
                if banded := [trial for trial in own if trial.band == band]:
                    print(f"  {band:10}{len(banded):5}  {_rate(banded)}")
    found, alarms = (np.mean([linked for same, linked in links if same == own]) for own in (1, 0))
    print(f"linked to an earlier post: own {found:.0%}, strangers {alarms:.0%}, of {len(links)}")
    if output:
        bands = replace(bundled_bands(), picked=_picked(trials), links_found=round(float(found), 2))
        output.write_text(json.dumps(asdict(bands), indent=1) + "\n", encoding="utf-8")


def _picked(trials: Sequence[Trial]) -> dict[str, float]:
    rates: dict[str, float] = {}
    for band in _MEASURED:
        if not (chances := [t.picked for t in trials if t.is_revised and t.band == band]):
            raise InputError(f"No anonymized post is in the {band} band, so it has no rate.")
        rates[band] = round(float(np.mean(chances)), 2)
    return rates


def chance_of_first(scores: Scores, authors: NDArray[np.int64]) -> Scores:
    """For each row, that its author's column beats eleven others drawn at random."""
    beaten = (scores < scores[np.arange(len(scores)), authors][:, None]).sum(axis=1)
    return np.asarray(comb(beaten, SUSPECTS - 1) / comb(scores.shape[1] - 1, SUSPECTS - 1))


def _trials(
    engine: Engine, name: str, plan: Plan, revised: Sequence[Posts], cache: Path
) -> Iterator[Trial]:
    """Each post alone, and each writer's as one long post. The attackers even out typography."""
    linker = Linker(plan.study, View("evened", True, None), cache)
    for author, (case, after) in enumerate(zip(plan.cases, revised, strict=False)):
        # The verdict uses no scorer that needs a parse, and parsing is most of the cost.
        me = learn(case.profile, engine.panel, None)
        has_samples = me.embeddings["verdict"].words >= FEWEST_HELD_BACK_WORDS
        for is_revised, posts in ((True, after), (False, case.posts)):
            texts = [*posts, "\n\n".join(posts)]
            scores = linker.scores([[text] for text in texts])
            chances = chance_of_first(scores, np.full(len(texts), author))
            for text, picked in zip(texts, chances, strict=True):
                weighing = weigh(engine.panel, text)
                band = bundled_bands().band(weighing.z_score(me), weighing.words)
                is_judged = has_samples and weighing.words >= FEWEST_WORDS
                yield Trial(name, author, is_revised, band if is_judged else _UNJUDGED, picked)


def _links(engine: Engine, revised: Sequence[Posts]) -> Iterator[tuple[bool, bool]]:
    """Each of a writer's last four posts, against one of their first four and the next writer's."""
    half = POSTS // 2
    for author, posts in enumerate(revised):
        for number, post in enumerate(posts[half:]):
            weighing = weigh(engine.panel, post)
            for other in (author, (author + 1) % len(revised)):
                is_linked, _ = links_to(weighing, [revised[other][number]])
                if is_linked is not None:
                    yield other == author, is_linked


def _rate(trials: Sequence[Trial]) -> str:
    """With its interval over authors."""
    _, authors = np.unique([f"{t.corpus} {t.author}" for t in trials], return_inverse=True)
    hits = np.bincount(authors, [trial.picked for trial in trials])
    return ratio_with_interval(hits.astype(np.float64), np.bincount(authors).astype(np.float64))
