"""The one place where the benchmark asks Ownhand to revise. The models' answers stay on disk."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

from ownhand import Engine, InputError, Revision, Style
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.branching import Branching
from ownhand.revise.guard.judgement import Judgement
from ownhand.revise.guard.judging import Guard, Pair
from ownhand.revise.rewriter import Answers, Request, Rewriter
from ownhand.revise.settings import Settings
from ownhand.revising import Goal


class _UnansweredError(Exception):
    def __init__(self, rewriter: "_Recording", requests: Sequence[Request]) -> None:
        self.rewriter, self.requests = rewriter, requests


class _Log:
    """A dictionary in a file of JSON Lines."""

    def __init__(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        self._file = file
        self.answers: dict[str, Any] = dict(map(json.loads, file.read_bytes().split(b"\n")[:-1]))

    def add(self, key: str, answer: object) -> None:
        self.answers[key] = answer
        with self._file.open("a", encoding="utf-8") as lines:
            lines.write(json.dumps([key, answer]) + "\n")


class _Recording(Rewriter):
    log: _Log

    def write(self, requests: Sequence[Request], checkpoint: Checkpoint = unwatched) -> Answers:
        if new := [asked for asked in requests if _key(asked) not in self.log.answers]:
            raise _UnansweredError(self, new)
        return enumerate(self.log.answers[_key(own)] for own in requests)

    def record(self, requests: Sequence[Request]) -> None:
        for draws in {tuple(request.draws) for request in requests}:
            alike = [request for request in requests if tuple(request.draws) == draws]
            for number, wordings in super().write(alike):
                self.log.add(_key(alike[number]), wordings)


class _RecordingBranches(_Recording, Branching):
    pass


class _RecordingGuard(Guard):
    log: _Log

    def classify(self, pairs: Sequence[Pair]) -> list[Judgement]:
        if new := [pair for pair in pairs if repr(pair) not in self.log.answers]:
            for pair, judgement in zip(new, super().classify(new), strict=True):
                self.log.add(repr(pair), astuple(judgement))
        return [Judgement(*self.log.answers[repr(pair)]) for pair in pairs]


@contextmanager
def remembering(folder: Path, most_doubt: float) -> Iterator[None]:
    """Delete the files in `folder` after a change to their model, or to the steering."""
    _Recording.log = _Log(folder / "rewriter.jsonl")
    _RecordingBranches.log = _Log(folder / "branches.jsonl")
    _RecordingGuard.log = _Log(folder / "guard.jsonl")
    with (
        patch.multiple("ownhand.revise.reviser", Rewriter=_Recording, Guard=_RecordingGuard),
        patch("ownhand.revise.reviser.Branching", _RecordingBranches),
        patch("ownhand.revise.guard.judgement.APPLIED", most_doubt),
    ):
        yield


def revise_each(
    engine: Engine,
    goal: Goal,
    texts: Sequence[str],
    style: Style,
    seeds: Sequence[int],
    settings: Settings,
) -> list[Revision]:
    """Each text in a call of its own, as the button does.

    A call that needs new answers is stopped, and begun again once those of all the texts have been
    written in one batch. That is faster, and an answer does not depend on its batch.
    """
    done: dict[int, Revision] = {}
    while len(done) < len(texts):
        stops = []
        for number in sorted(set(range(len(texts))) - done.keys()):
            text, seeded = texts[number], replace(settings, seed=seeds[number])
            try:
                (done[number],) = engine.revising.revise(goal, [text], style, seeded)
            except InputError as error:
                # Not English, say. The attacker gets it as it is.
                done[number] = Revision(text, (), (str(error),))
            except _UnansweredError as stop:
                stops.append(stop)
        for kind, rewriter in {type(stop.rewriter): stop.rewriter for stop in stops}.items():
            rewriter.record([r for s in stops if type(s.rewriter) is kind for r in s.requests])
    return [done[number] for number in range(len(texts))]


def _key(asked: Request) -> str:
    return repr((asked.source, [*map(astuple, asked.draws)], asked.steering.pull, asked.seed))
