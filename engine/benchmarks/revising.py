"""Anonymize and Rewrite against the outside attackers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from benchmarks import judges
from benchmarks.attackers import Attackers
from benchmarks.metrics import equal_error_rate, rate_with_interval, ratio_with_interval
from benchmarks.protocol import Posts
from benchmarks.register_drift import DriftJudge
from benchmarks.runs import Runs
from ownhand.revise.settings import Settings, Weights

WITHOUT_REGISTER = Weights(register=0)


def anonymize(runs: Runs, authors: int, settings: Settings, is_seen: bool) -> None:
    revised = runs.anonymized(authors, settings, is_seen=is_seen)
    attackers = Attackers(runs.study)
    before, after = attackers.scores(runs.untouched(authors)), attackers.scores(revised)
    print(f"EER on {authors} authors, untouched and anonymized")
    for name in after:
        print(f"  {name:12} {rate_with_interval(before[name])}  {rate_with_interval(after[name])}")


def rewrite(runs: Runs, authors: int, settings: Settings, is_seen: bool) -> None:
    revised, attackers = runs.rewritten(authors, settings, is_seen=is_seen), Attackers(runs.study)

    def against_aim(texts: Sequence[Posts]) -> Any:
        return np.diagonal(attackers.scores(texts)["mean"], offset=1)

    start, goal = against_aim(runs.untouched(authors)), against_aim(runs.untouched(authors + 1)[1:])
    closed = ratio_with_interval(against_aim(revised) - start, goal - start)
    print(f"share of the distance closed, on {authors} authors: {closed}")


def meaning(runs: Runs, authors: int, settings: Settings, most_sentences: int | None) -> None:
    for name, revise in (("anonymize", runs.anonymized), ("rewrite", runs.rewritten)):
        for is_seen in (False, True):
            print(f"{name}, {'seen' if is_seen else 'unseen'}, on {authors} authors")
            revised = revise(authors, settings, is_seen=is_seen)
            judges.report(judges.paired(runs.untouched(authors), revised), most_sentences)


def drift(runs: Runs, authors: int, settings: Settings) -> None:
    """What the register expert saves, and what it costs."""
    unchecked = replace(settings, weights=WITHOUT_REGISTER)
    both = runs.anonymized(authors, settings), runs.anonymized(authors, unchecked, label="register")
    attackers, judge = Attackers(runs.study), DriftJudge(runs.untouched(authors))
    with_expert, without = (equal_error_rate(attackers.scores(texts)["mean"]) for texts in both)
    print(f"EER {with_expert:.3f} with the register expert, {without:.3f} without")
    kept, free = map(judge.drifts, both)
    for name in kept:
        share = ratio_with_interval(kept[name], free[name])
        print(
            f"drift by pybiber, {name}: {kept[name].mean():.3f} of {free[name].mean():.3f}, {share}"
        )
