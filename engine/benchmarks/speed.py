"""Seconds for Anonymize once its models are loaded. Run it on a quiet machine."""

import resource
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.protocol import Study
from ownhand import Engine, Style
from ownhand.text.language import is_english

_WORDS = 150
_ADDED = "We only found out about it a week later, and nobody was happy."


def report(study: Study, authors: int, is_long: bool) -> None:
    engine = Engine()
    # No text comes twice, since the models' answers are remembered.
    posts = filter(is_english, (post for subject in study.background for post in subject.targets))
    engine.anonymize(_ADDED.replace("week", "day"), engine.style(study.background[0].known))
    times: dict[str, list[float]] = {}

    def measure(label: str, text: str, me: Style) -> None:
        start, arrivals = time.perf_counter(), list[float]()
        engine.anonymize(text, me, on_piece=lambda _: arrivals.append(time.perf_counter()))
        times.setdefault(label, []).append(time.perf_counter() - start)
        if arrivals and label == "150 words":
            times.setdefault("its first sentence", []).append(arrivals[0] - start)

    for subject in study.scored[:authors]:
        me, text = engine.style(subject.known), _text(posts, _WORDS)
        measure("150 words", text, me)
        measure("again, with a new sentence", f"{text}\n\n{_ADDED}", me)
    if is_long:
        measure("1,500 words", _text(posts, 10 * _WORDS), me)
    for label, seconds in times.items():
        print(f"{label:28} mean {np.mean(seconds):.1f} s, slowest {max(seconds):.1f} s")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


def _text(posts: Iterator[str], words: int) -> str:
    text = next(posts)
    while len(text.split()) <= words:
        text += "\n\n" + next(posts)
    return text.removesuffix(text.split(None, words)[-1]).rstrip()
