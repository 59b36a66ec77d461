"""Anonymize and Rewrite against the outside attackers."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.attackers import Attackers
from benchmarks.metrics import Scores, equal_error_rate, rate_with_interval, with_interval
from benchmarks.protocol import POSTS, Posts, Study
from benchmarks.register_drift import DriftJudge
from ownhand import Engine, OwnhandError, Style
from ownhand.jobs import run
from ownhand.models.device import choose_device
from ownhand.revise.settings import Settings
from ownhand.tasks import Tasks

_JUDGE = "sentence-transformers/all-mpnet-base-v2"
_UNCHECKED = "unseen, without the register expert"


def anonymize(study: Study, authors: int, strength: float, outputs: Path | None) -> None:
    tasks, attackers = Tasks(), Attackers(study)
    subjects = study.scored[:authors]
    runs: dict[str, list[Posts]] = {name: [] for name in ("seen", "unseen", _UNCHECKED)}
    for seed, subject in enumerate(subjects):
        seen, unseen = run(tasks.style(subject.known)), run(tasks.style(subject.others))
        together = tasks.anonymize(subject.targets, seen, Settings(seed=seed, strength=strength))
        runs["seen"].append([revision.text for revision in run(together)])
        for name in ("unseen", _UNCHECKED):
            settings = Settings(strength=strength, keeps_register=name == "unseen")
            runs[name].append(anonymized_apart(tasks, subject.targets, unseen, settings, seed))
    runs = {"untouched": [subject.targets for subject in subjects], **runs}
    _save(runs, outputs)
    scores = {name: attackers.scores(texts) for name, texts in runs.items()}
    for name, texts in runs.items():
        print(f"{name}: EER on {len(subjects)} authors")
        for attacker, own in scores[name].items():
            print(f"  {attacker:12} {rate_with_interval(own)}")
        if name in ("seen", "unseen"):
            _report_meaning(runs["untouched"], texts)
    kept, free = (equal_error_rate(scores[name]["mean"]) for name in ("unseen", _UNCHECKED))
    print(f"the register expert costs {free - kept:.3f} of EER")
    _report_drift(runs)


def anonymized_apart(
    tasks: Tasks, posts: Posts, me: Style, settings: Settings, author: int
) -> list[str]:
    """Each post in its own call, as the button does, and with a seed of its own."""
    return [
        run(tasks.anonymize([post], me, replace(settings, seed=seed)))[0].text
        for seed, post in enumerate(posts, POSTS * author)
    ]


def _report_drift(runs: dict[str, list[Posts]]) -> None:
    try:
        judge = DriftJudge(runs["untouched"])
    except OwnhandError as error:
        print(f"The drift was not measured. {error}")
        return
    kept, free = judge.drifts(runs["unseen"]), judge.drifts(runs[_UNCHECKED])
    for name in kept:
        share = with_interval(partial(_share, kept[name], free[name]), len(kept[name]))
        print(
            f"drift by pybiber, {name}: {kept[name].mean():.3f} with the register expert, "
            f"{free[name].mean():.3f} without; share {share}"
        )


def rewrite(study: Study, authors: int, strength: float, outputs: Path | None) -> None:
    """Turn each writer's targets toward the next writer."""
    engine, attackers = Engine(), Attackers(study)
    sources = study.scored[: min(authors, len(study.scored) - 1)]
    aims = study.scored[1 : len(sources) + 1]
    runs: dict[str, list[Posts]] = {
        "untouched": [s.targets for s in sources],
        "seen": [],
        "unseen": [],
    }
    for seed, (source, aim) in enumerate(zip(sources, aims, strict=True)):
        seen, unseen = engine.style(aim.known), engine.style(aim.others)
        together = engine.rewrite_all(source.targets, seen, "quick", seed, strength=strength)
        runs["seen"].append([revision.text for revision in together])
        runs["unseen"].append(
            [
                engine.rewrite(p, unseen, "quick", seed, strength=strength).text
                for p in source.targets
            ]
        )
    _save(runs, outputs)

    def against_aim(texts: Sequence[Posts]) -> Any:
        return np.diagonal(attackers.scores(texts)["mean"], offset=1)

    start, goal = against_aim(runs["untouched"]), against_aim([aim.targets for aim in aims])
    for name in ("seen", "unseen"):
        moved = against_aim(runs[name]) - start
        closed = with_interval(partial(_share, moved, goal - start), len(sources))
        print(f"{name}: share of the distance closed, on {len(sources)} authors: {closed}")
        _report_meaning(runs["untouched"], runs[name])


def _share(moved: Scores, distance: Scores, rows: Any) -> float:
    return float(moved[rows].mean() / distance[rows].mean())


def _report_meaning(before: Sequence[Posts], after: Sequence[Posts]) -> None:
    old, new = ([post for posts in side for post in posts] for side in (before, after))
    similarities = (embedded(tuple(old)) * embedded(tuple(new))).sum(axis=1)
    changed = np.mean([a != b for a, b in zip(old, new, strict=True)])
    print(
        f"  similarity {similarities.mean():.3f}, lowest hundredth under "
        f"{np.percentile(similarities, 1):.3f}; posts changed {changed:.0%}",
        flush=True,
    )


@cache
def embedded(texts: tuple[str, ...]) -> Any:
    return _judge().encode(list(texts), normalize_embeddings=True, show_progress_bar=False)


@cache
def _judge() -> Any:
    from sentence_transformers import SentenceTransformer

    return choose_device().place(SentenceTransformer(_JUDGE, trust_remote_code=False))


def _save(runs: dict[str, list[Posts]], path: Path | None) -> None:
    if path is not None:
        path.write_text(json.dumps(runs, ensure_ascii=False, indent=1), encoding="utf-8")
