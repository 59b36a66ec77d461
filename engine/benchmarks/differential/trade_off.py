"""What each way of hiding a writer buys against the attackers, and costs in register."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.attackers import Attackers
from benchmarks.differential import charts
from benchmarks.differential.charts import Estimate
from benchmarks.differential.estimates import estimate, mean, print_table, ratio
from benchmarks.differential.rewrites import EPSILONS, rewrite_all
from benchmarks.judges import similarities
from benchmarks.metrics import Scores, rate_of_rows
from benchmarks.protocol import POSTS, Posts, Study, Subject
from benchmarks.register_drift import DriftJudge
from benchmarks.runs import kept
from ownhand import Engine, InputError
from ownhand.revise.settings import DEFAULT_EFFORT, Settings, Weights

_AUTHORS_A_BATCH = 6
_WITH, _WITHOUT = "Anonymize", "Anonymize, no register expert"


def report(study: Study, authors: int, work: Path, images: Path | None) -> None:
    """Each post is rewritten in a call of its own, and the attackers pool a writer's eight."""
    subjects = study.scored[:authors]
    untouched = [subject.targets for subject in subjects]
    anonymized = _anonymized(subjects, work)
    runs: dict[str, list[list[Posts]]] = {"Untouched": [untouched], **anonymized}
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

    held, free = (rate_of_rows(scores[name][0]) for name in (_WITH, _WITHOUT))
    expert = {
        "Share of the drift left": [ratio(moves[_WITH][0], moves[_WITHOUT][0])],
        "Cost in equal error rate": [estimate(lambda rows: free(rows) - held(rows), len(subjects))],
    }
    print_table("The register expert", expert)
    if images:
        title = f"Privacy against register, on {len(subjects)} writers (the numbers are ε)"
        charts.trade_off(images / "dp-trade-off.png", title, drifts, errors)
    alike = {name: [_similarity(untouched, texts) for texts in own] for name, own in runs.items()}
    print_table("Similarity of meaning, on each writer's first post", alike)


def _anonymized(subjects: Sequence[Subject], work: Path) -> dict[str, list[list[Posts]]]:
    """With a profile of posts that the attackers do not have, and the same seeds for both."""
    engine = Engine()

    def revised(weights: Weights, author: int) -> Posts:
        me, posts = engine.style(subjects[author].others), []
        for seed, post in enumerate(subjects[author].targets, POSTS * author):
            try:
                settings = Settings(DEFAULT_EFFORT, seed, weights=weights)
                posts.append(engine.revising.revise("anonymize", [post], me, settings)[0].text)
            except InputError:
                posts.append(post)  # Not English. The attacker gets it as it is.
        return posts

    runs = {_WITH: Weights(), _WITHOUT: Weights(register=0)}
    return {
        name: [kept(work, name, len(subjects), partial(revised, weights))]
        for name, weights in runs.items()
    }


def _error(scores: Scores) -> Estimate:
    return estimate(rate_of_rows(scores), len(scores))


def _similarity(before: Sequence[Posts], after: Sequence[Posts]) -> Estimate:
    return mean(similarities([(old[0], new[0]) for old, new in zip(before, after, strict=True)]))
