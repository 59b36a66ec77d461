"""How accuracy grows with the size of a profile. The strength meter shows this table."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import comb

from benchmarks.metrics import Scores, with_interval
from benchmarks.protocol import shortened
from ownhand.engine import Engine
from ownhand.style.calibration import LINEUPS
from ownhand.style.feature_counts import FeatureCounts
from ownhand.style.strength import SUSPECTS, strength_of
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
    """The same authors at every size. The profile is their first words, the target their last."""
    engine, writers = Engine(), []
    panel, parser = engine.panel, engine.models.parser
    for author in set_aside(corpora, name):
        posts = [" ".join(post.rows) for post in author.posts]
        if sum(map(count_words, posts[:-_TARGET_POSTS])) >= SIZES[-1]:
            writers.append((posts[:-_TARGET_POSTS], list(map(shortened, posts[-_TARGET_POSTS:]))))
    writers = writers[:_MOST_AUTHORS]
    targets = [panel.read(split_all(own, parser), "full") for _, own in writers]
    counts = {n: sparse.vstack([t.counts[n] for t in targets], "csr") for n in LINEUPS["full"]}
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
    accuracies = []
    for size, table in zip(SIZES, odds, strict=True):
        chances = _chance_of_first(table)
        accuracies.append(round(float(chances.mean()), 3))
        measured = with_interval(lambda rows: float(chances[rows].mean()), len(chances))  # noqa: B023
        shown = "" if output else f"  meter {strength_of(['word ' * size]).accuracy:.3f}"
        print(f"  {size:5} words  {measured}{shown}")
    if output:
        rising = np.minimum.accumulate(accuracies[::-1])[::-1].tolist()
        output.write_text(json.dumps({"words": SIZES, "accuracy": rising}) + "\n")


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


def _chance_of_first(odds: Scores) -> Scores:
    """For each target, that its writer outscores eleven others drawn at random."""
    beaten = (odds < np.diag(odds)[:, None]).sum(axis=1)
    chances: Scores = comb(beaten, SUSPECTS - 1) / comb(len(odds) - 1, SUSPECTS - 1)
    return chances
