"""Seconds for each job once its models are loaded. Run it on a quiet machine."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.protocol import Study, Subject
from ownhand import Engine

_WORDS = 150


def report(study: Study, authors: int) -> None:
    engine = Engine()
    subjects = study.scored[:authors]
    engine.anonymize(_text(subjects[0], _WORDS), engine.style(subjects[0].known), "quick")
    engine.suggest("The")
    times: dict[str, list[float]] = {}

    def measure(label: str, work: Callable[[], object]) -> None:
        start = time.perf_counter()
        work()
        times.setdefault(label, []).append(time.perf_counter() - start)

    for subject in subjects:
        measure("learn 8 posts", partial(engine.style, subject.known))
        me = engine.style(subject.known)
        for size in (_WORDS, 10 * _WORDS):
            text = _text(subject, size)
            measure(f"anonymize {size} words", partial(engine.anonymize, text, me, "quick", 0))
        measure(
            "rewrite 150 words", partial(engine.rewrite, _text(subject, _WORDS), me, "quick", 0)
        )
        measure(
            "suggest, samples not cached", partial(engine.suggest, _text(subject, 5), me, count=1)
        )
        measure("suggest, one word later", partial(engine.suggest, _text(subject, 6), me, count=1))
    for label, seconds in times.items():
        print(f"{label:30} median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def _text(subject: Subject, words: int) -> str:
    """The writer's posts, repeated if they are too few, cut to `words`."""
    posts = [*subject.targets, *subject.others]
    text = "\n\n".join(posts * (words // len(posts) + 1))
    return text.removesuffix(text.split(None, words)[-1]).rstrip()
