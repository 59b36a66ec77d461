"""The one place where the benchmark asks Ownhand to revise. The model's answers stay on disk."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ownhand import Engine, InputError, Revision, Style
from ownhand.engine import Goal
from ownhand.models.cache import ModelCache
from ownhand.models.device import Device
from ownhand.models.generator import Generator, Prompt, Request
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.settings import Settings


class _UnansweredError(Exception):
    def __init__(self, prompt: Prompt, requests: Sequence[Request]) -> None:
        self.prompt, self.requests = prompt, requests


class _Recorded(Generator):
    """Answers from a file. It knows nothing of steering: delete the file after a change to that."""

    def __init__(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        rows = map(json.loads, file.read_text(encoding="utf-8").split("\n")[:-1])
        self._file, self._answers = file, {row["key"]: row["answers"] for row in rows}

    def stream(
        self, prompt: Prompt, requests: Sequence[Request], checkpoint: Checkpoint = unwatched
    ) -> Iterator[tuple[int, list[str]]]:
        if new := [asked for asked in requests if _key(prompt, asked) not in self._answers]:
            raise _UnansweredError(prompt, new)
        return enumerate(self._answers[_key(prompt, asked)] for asked in requests)

    def record(self, generator: Generator, prompt: Prompt, requests: Sequence[Request]) -> None:
        new = list({_key(prompt, asked): asked for asked in requests}.items())
        for number, answers in generator.stream(prompt, [asked for _, asked in new]):
            key, asked = new[number]
            self._answers[key] = answers
            with self._file.open("a", encoding="utf-8") as lines:
                lines.write(json.dumps({"key": key, "text": asked.text, "answers": answers}) + "\n")


class _RecordedModels(ModelCache):
    def __init__(self, device: Device, file: Path) -> None:
        super().__init__(device)
        self.recorded = _Recorded(file)

    def generator(self, checkpoint: Checkpoint = unwatched) -> Generator:
        return self.recorded

    def answer(self, prompt: Prompt, requests: Sequence[Request]) -> None:
        generator = super().generator()
        assert generator, "A call asks for answers only if a rewriter is installed."
        self.recorded.record(generator, prompt, requests)


def remembering_engine(file: Path) -> Engine:
    engine = Engine()
    engine.models = _RecordedModels(engine.device, file)
    return engine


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
        waiting: defaultdict[Prompt, list[Request]] = defaultdict(list)
        for number in sorted(set(range(len(texts))) - done.keys()):
            text, seeded = texts[number], replace(settings, seed=seeds[number])
            try:
                (done[number],) = engine.revise(goal, [text], style, seeded)
            except InputError as error:
                # Not English, say. The attacker gets it as it is.
                done[number] = Revision(text, (), (str(error),))
            except _UnansweredError as stop:
                waiting[stop.prompt] += stop.requests
        for prompt, requests in waiting.items():
            assert isinstance(engine.models, _RecordedModels)
            engine.models.answer(prompt, requests)
    return [done[number] for number in range(len(texts))]


def _key(prompt: Prompt, asked: Request) -> str:
    parts = prompt.instruction, prompt.examples, asked.text, asked.count, asked.temperature
    return hashlib.sha256(json.dumps([*parts, asked.seed]).encode()).hexdigest()[:24]
