"""Seconds for each job once its models are loaded. Run it on a quiet machine."""

import resource
import time
from collections.abc import Callable, Iterator
from functools import partial
from threading import Event

import numpy as np

from benchmarks.protocol import Study
from ownhand import Engine
from ownhand.text.language import is_english

_WORDS = 150
_LONG_TEXTS = 2


def report(study: Study, authors: int) -> None:
    engine, hurry = Engine(), Event()
    hurry.set()
    # No text comes twice, since the models' answers are remembered.
    posts = filter(
        is_english, (post for subject in study.background for post in subject.others[:9])
    )
    engine.anonymize(_text(posts, _WORDS), engine.style(study.background[0].known))
    times: dict[str, list[float]] = {}

    def measure(label: str, work: Callable[[], object]) -> None:
        start = time.perf_counter()
        work()
        times.setdefault(label, []).append(time.perf_counter() - start)

    for number, subject in enumerate(study.scored[:authors]):
        measure("learn 8 posts", partial(engine.style, subject.known))
        me = engine.style(subject.known)
        for effort in ("quick", "balanced"):
            for size in (_WORDS, 10 * _WORDS)[: 1 + (number < _LONG_TEXTS)]:
                work = partial(engine.anonymize, _text(posts, size), me, effort, 0)
                measure(f"anonymize {size} words, {effort}", work)
        measure("first result", partial(engine.anonymize, _text(posts, _WORDS), me, hurry=hurry))
        measure("rewrite 150 words", partial(engine.rewrite, _text(posts, _WORDS), me, seed=0))
    for label, seconds in times.items():
        print(f"{label:32} median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


def _text(posts: Iterator[str], words: int) -> str:
    text = next(posts)
    while len(text.split()) <= words:
        text += "\n\n" + next(posts)
    return text.removesuffix(text.split(None, words)[-1]).rstrip()
