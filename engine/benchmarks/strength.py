"""How accuracy grows with the size of a profile. The strength meter shows this table."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.metrics import Scores, ratio_with_interval
from benchmarks.protocol import shortened
from benchmarks.risk import chance_of_first
from ownhand.engine import Engine
from ownhand.style.feature_counts import FeatureCounts
from ownhand.style.strength import strength_of
from ownhand.style.views import split_all
from ownhand.text.sentences import count_words
from ownhand.training.corpus import Author, read_corpus

SIZES = (30, 60, 125, 250, 500, 1000, 2000)
_TARGET_POSTS = 4
_MOST_AUTHORS = 120


def set_aside(corpora: Path, name: str) -> list[Author]:
    """`tuning` is the authors of reddit-train that the scorers never trained on."""
    if name != "tuning":
        return read_corpus(corpora, name)
    return [author for author in read_corpus(corpora, "reddit-train") if author.role != "fit"]


def report(corpora: Path, name: str, output: Path | None) -> None:
    """`tuning` takes in stackexchange too, as the college forums alone flatter a profile."""
    engine, names = Engine(), ("tuning", "stackexchange") if name == "tuning" else (name,)
    chances = np.hstack([_chances(engine, corpora, each) for each in names])
    for size, own in zip(SIZES, chances, strict=True):
        shown = "" if output else f"  meter {strength_of(['word ' * size]).accuracy:.3f}"
        print(f"  {size:5} words  {ratio_with_interval(own, np.ones_like(own))}{shown}")
    if output:
        rising = np.minimum.accumulate(chances.mean(axis=1)[::-1])[::-1].round(3).tolist()
        output.write_text(json.dumps({"words": SIZES, "accuracy": rising}) + "\n")


def _chances(engine: Engine, corpora: Path, name: str) -> Scores:
    """[sizes, authors]. The profile is their first words, and the target their last."""
    writers = []
    panel, parser = engine.panel, engine.models.parser
    for author in set_aside(corpora, name):
        posts = [" ".join(post.rows) for post in author.posts]
        if sum(map(count_words, posts[:-_TARGET_POSTS])) >= SIZES[-1]:
            writers.append((posts[:-_TARGET_POSTS], list(map(shortened, posts[-_TARGET_POSTS:]))))
    writers = writers[:_MOST_AUTHORS]
    targets = [panel.read(split_all(own, parser), "full") for _, own in writers]
    counts = {
        n: sparse.vstack([t.counts[n] for t in targets], "csr") for n in panel.lineups["full"]
    }
    words = np.mean([target.words for target in targets])
    print(f"{name}: {len(writers)} authors, targets of {words:.0f} words")
    odds = np.zeros((len(SIZES), len(writers), len(writers)))
    for column, (posts, _) in enumerate(writers):
        counted = FeatureCounts()
        for step, more in enumerate(_increments(posts)):
            counted.count(panel.read(split_all(more, parser), "full"))
            embedding = counted.embedding(panel)
            for row, scores in enumerate(panel.scores(counts, embedding)):
                scale = panel.scale("full", targets[row].words, embedding)
                odds[step, row, column] = scale.log_odds(float(scale.z_score(scores)))
    return np.array([chance_of_first(table, np.arange(len(table))) for table in odds])


def _increments(posts: Sequence[str]) -> list[list[str]]:
    """The text that takes a profile from each size to the next."""
    remaining, increments = list(posts), []
    for wanted in np.diff(SIZES, prepend=0):
        taken = []
        while wanted > 0:
            post = remaining.pop(0)
            if count_words(post) > wanted:
                remaining.insert(0, post.split(None, wanted)[-1])
                post = post.removesuffix(remaining[0]).rstrip()
            taken.append(post)
            wanted -= count_words(post)
        increments.append(taken)
    return increments
