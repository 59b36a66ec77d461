"""What each way of hiding a writer buys against the attackers, and costs in register."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.attackers import Attackers
from benchmarks.differential import charts
from benchmarks.differential.charts import Estimate
from benchmarks.differential.estimates import estimate, mean, print_table, ratio
from benchmarks.differential.rewrites import EPSILONS, rewrite_all
from benchmarks.metrics import Scores, equal_error_rate
from benchmarks.protocol import POSTS, Posts, Study, Subject
from benchmarks.register_drift import DriftJudge
from benchmarks.revising import embedded
from ownhand.jobs import run
from ownhand.revise.settings import Settings
from ownhand.tasks import Tasks

_AUTHORS_A_BATCH = 6
_WITH, _WITHOUT = "Anonymize", "Anonymize, no register expert"


def report(study: Study, authors: int, work: Path, images: Path | None) -> None:
    """Each post is rewritten in a call of its own, and the attackers pool a writer's eight."""
    subjects = study.scored[:authors]
    untouched = [subject.targets for subject in subjects]
    runs: dict[str, list[list[Posts]]] = {"Untouched": [untouched], **_anonymized(subjects)}
    posts = [post for own in untouched for post in own]
    for name, budgets in rewrite_all(posts, _AUTHORS_A_BATCH * POSTS, work).items():
        runs[name] = [[own[at : at + POSTS] for at in range(0, len(own), POSTS)] for own in budgets]

    attackers, judge = Attackers(study), DriftJudge(untouched)
    scores = {
        name: [attackers.scores(texts)["mean"] for texts in own] for name, own in runs.items()
    }
    moves = {name: [judge.drifts(t)["dimensions"] for t in own] for name, own in runs.items()}
    errors = {name: [*map(_error, own)] for name, own in scores.items()}
    drifts = {name: [*map(mean, own)] for name, own in moves.items()}
    print(f"{len(subjects)} authors, at ε = {', '.join(map(str, EPSILONS))}")
    print_table("Equal error rate of the attackers' mean score", errors)
    print_table("Register drift, by pybiber", drifts)

    def cost(rows: Sequence[int]) -> float:
        return _error_of(scores[_WITHOUT][0], rows) - _error_of(scores[_WITH][0], rows)

    expert = {
        "Share of the drift left": [ratio(moves[_WITH][0], moves[_WITHOUT][0])],
        "Cost in equal error rate": [estimate(cost, len(subjects))],
    }
    print_table("The register expert", expert)
    if images:
        title = f"Privacy against register, on {len(subjects)} writers (the numbers are ε)"
        charts.trade_off(images / "dp-trade-off.png", title, drifts, errors)
    alike = {name: [_similarity(untouched, texts) for texts in own] for name, own in runs.items()}
    print_table("Similarity of meaning, on each writer's first post", alike)


def _anonymized(subjects: Sequence[Subject]) -> dict[str, list[list[Posts]]]:
    """With a profile of posts that the attackers do not have, and the same seeds for both."""
    tasks = Tasks()
    made: dict[str, list[Posts]] = {_WITH: [], _WITHOUT: []}
    for number, subject in enumerate(subjects):
        style = run(tasks.style(subject.others))
        for name, writers in made.items():
            jobs = (
                tasks.anonymize([post], style, Settings(seed=seed, keeps_register=name == _WITH))
                for seed, post in enumerate(subject.targets, POSTS * number)
            )
            writers.append([run(job)[0].text for job in jobs])
    return {name: [writers] for name, writers in made.items()}


def _error(scores: Scores) -> Estimate:
    return estimate(lambda rows: _error_of(scores, rows), len(scores))


def _error_of(scores: Scores, rows: Sequence[int]) -> float:
    """Each row is turned so that its writer's own score stays on the diagonal."""
    return equal_error_rate(
        np.array([np.roll(scores[row], at - row) for at, row in enumerate(rows)])
    )


def _similarity(before: Sequence[Posts], after: Sequence[Posts]) -> Estimate:
    old, new = (embedded(tuple(posts[0] for posts in side)) for side in (before, after))
    return mean((old * new).sum(axis=1))
