"""Seconds for Anonymize once its models are loaded, on invented posts that are full of details."""

import json
import resource
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

from ownhand import Engine, Style
from ownhand.text.sentences import sentences

_POSTS = Path(__file__).parent / "data" / "details-invented.jsonl"
_REPEATS, _PROFILE_POSTS = 3, 16
_NEW = (
    "We only found out about it later, and nobody was happy.",
    "Marta says that it is all my fault.",
)


def invented() -> list[str]:
    return [json.loads(line)["text"] for line in _POSTS.read_text("utf-8").splitlines()]


def posts(*lengths: int) -> list[str]:
    """Texts of so many words. The models remember their answers, so no paragraph comes twice:
    once the posts are used up, their sentences are dealt out anew.
    """
    unused, random = invented()[_PROFILE_POSTS:], Random(0)
    every = [span.of(post) for post in unused for span in sentences(post)]
    texts = []
    for words in lengths:
        paragraphs, count = [], 0
        while count < words:
            paragraphs.append(unused.pop() if unused else " ".join(random.sample(every, 5)))
            count += len(paragraphs[-1].split())
        text = "\n\n".join(paragraphs)
        ends = [span.end for span in sentences(text)[-12:]]
        texts.append(text[: min(ends, key=lambda end: abs(len(text[:end].split()) - words))])
    return texts


def warmed_up() -> tuple[Engine, Style]:
    engine = Engine()
    me = engine.style(invented()[:_PROFILE_POSTS])
    engine.anonymize_post("Sandra from the Leeds office broke the gate again.", me)
    return engine, me


def report(longest: int, clock: Callable[[], float]) -> None:
    engine, me = warmed_up()

    def timed(text: str, effort: str) -> tuple[float, float, int]:
        """Until the first details, and until the end; and the number of findings."""
        start, arrivals = clock(), list[float]()
        post = engine.anonymize_post(text, me, effort, on_piece=lambda *_: arrivals.append(clock()))
        return arrivals[0] - start, clock() - start, len(post.findings)

    *short, tenth, whole = posts(*[150] * _REPEATS, longest // 10, longest)
    times = []
    for text in short:
        details, done, _ = timed(text, "balanced")
        again = []
        for new in _NEW:
            text = text.replace("\n\n", f" {new}\n\n", 1)
            again.append(timed(text, "balanced")[1])
        times.append((details, done, *again))
    details, done, *again = np.mean(times, axis=0)
    print(f"150 words: first details {details:.2f} s, finished {done:.1f} s")
    for kind, seconds in zip(("no detail", "a detail"), again, strict=True):
        print(
            f"again, with a new sentence with {kind}: {seconds:.1f} s, {seconds / done:.2f} of that"
        )
    (_, little, few), (_, much, many) = timed(tenth, "quick"), timed(whole, "quick")
    print(f"quick: {longest // 10:,} words {little:.1f} s, {longest:,} words {much:.1f} s", end="")
    print(f", {much / little:.1f} times as long, with {many / few:.1f} times the findings")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.2f} GB")
