"""Revises each writer's targets, and keeps the results so that a stopped benchmark can go on."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from benchmarks.protocol import POSTS, Posts, Study
from ownhand import InputError, Style
from ownhand.engine import Engine, Goal
from ownhand.revise.settings import Settings

T = TypeVar("T")

_ANSWERS_REMEMBERED = 1_000_000


class Runs:
    """`work` holds corpus text. Empty it after any change to Ownhand."""

    def __init__(self, study: Study, corpus: str, work: Path | None) -> None:
        self.study = study
        self._folder = work and work / corpus
        self.style = cache(self._style)

    def untouched(self, authors: int) -> list[Posts]:
        return [subject.targets for subject in self.study.scored[:authors]]

    def anonymized(
        self, authors: int, settings: Settings, *, is_seen: bool = False, label: str = ""
    ) -> list[Posts]:
        return self._revised("anonymize", authors, settings, is_seen, label)

    def rewritten(self, authors: int, settings: Settings, *, is_seen: bool) -> list[Posts]:
        """Each writer's targets, turned toward the next writer."""
        return self._revised("rewrite", authors, settings, is_seen, "")

    def kept(self, name: str, count: int, make: Callable[[int], Posts]) -> list[Posts]:
        return kept(self._folder, name, count, make)

    @cached_property
    def engine(self) -> Engine:
        return Engine()

    def share_answers(self) -> None:
        """Let runs on the same posts reuse what the models have said."""
        for name in ("surprisal", "entailment"):
            getattr(self.engine.models, name).memo.size = _ANSWERS_REMEMBERED

    def _style(self, author: int, is_seen: bool) -> Style:
        subject = self.study.scored[author]
        return self.engine.style(subject.known if is_seen else subject.others)

    def _revised(
        self, job: Goal, authors: int, settings: Settings, is_seen: bool, label: str
    ) -> list[Posts]:
        def make(author: int) -> Posts:
            style = self.style(author + (job == "rewrite"), is_seen)
            posts = self.study.scored[author].targets
            if is_seen:
                return revised(self.engine, job, posts, style, replace(settings, seed=author))
            return revised_apart(self.engine, job, posts, style, settings, author)

        parts = job, "seen" if is_seen else "unseen", settings.effort, settings.strength, label
        return self.kept("-".join(map(str, filter(None, parts))), authors, make)


def kept(work: Path | None, name: str, count: int, make: Callable[[int], T]) -> list[T]:
    """`make` of each number below `count`, unless an earlier run has left it."""
    if work is None:
        return [make(number) for number in range(count)]
    (folder := work / name).mkdir(parents=True, exist_ok=True)
    files = [folder / f"{number}.json" for number in range(count)]
    for number, file in enumerate(files):
        if not file.exists():
            file.with_suffix(".part").write_text(json.dumps(make(number)), encoding="utf-8")
            file.with_suffix(".part").replace(file)
    return [json.loads(file.read_text(encoding="utf-8")) for file in files]


def revised(engine: Engine, job: Goal, posts: Posts, style: Style, settings: Settings) -> list[str]:
    try:
        return [revision.text for revision in engine.revise(job, posts, style, settings)]
    except InputError:
        return list(posts)  # Not English. The attacker gets it as it is.


def revised_apart(
    engine: Engine, job: Goal, posts: Sequence[str], style: Style, settings: Settings, author: int
) -> list[str]:
    """Each post in its own call, as the button does, and with a seed of its own."""
    return [
        revised(engine, job, [post], style, replace(settings, seed=seed))[0]
        for seed, post in enumerate(posts, POSTS * author)
    ]
