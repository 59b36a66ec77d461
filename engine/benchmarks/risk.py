"""Fits the bands of the linkability report, and measures them. See docs/figures.md."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import comb
from sklearn.linear_model import LogisticRegression

from benchmarks.attackers import Attackers
from benchmarks.metrics import Scores, with_interval
from benchmarks.protocol import POSTS, Study, load_study
from benchmarks.runs import kept
from ownhand import Engine, InputError
from ownhand.privacy.bands import BANDS, FEWEST_WORDS, Bands, bundled_bands
from ownhand.privacy.linkability import shares_wording
from ownhand.privacy.weighing import FEWEST_HELD_BACK_WORDS, weigh
from ownhand.style.strength import SUSPECTS
from ownhand.style.style import Style
from ownhand.training.corpus import read_corpus

_CUTS = (30, 65)  # Percentiles of the posts that can be judged.
_LONG_WORDS = 150
_UNJUDGED = "too short"
_RANKS = ((1, 1), (2, 4), (5, SUSPECTS))

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Trials:
    """One entry for each post."""

    authors: NDArray[np.int64]
    words: NDArray[np.int64]
    z_scores: Scores
    is_judged: Mask
    ranks: NDArray[np.int64]
    """Among the writer and the next eleven authors, as suspects."""
    picked: dict[str, Scores]
    """For each attacker, the chance that the writer beats eleven authors drawn at random."""

    def banded(self, bands: Bands) -> NDArray[np.str_]:
        rows = zip(self.z_scores, self.words, self.is_judged, strict=True)
        return np.array([bands.band(s, w) if judged else _UNJUDGED for s, w, judged in rows])


@dataclass(frozen=True)
class Pairs:
    """Anonymized posts, each against an earlier one."""

    z_scores: Scores
    share_wording: Mask
    is_one_writer: Mask

    def linked(self, threshold: float) -> Mask:
        return (self.z_scores >= threshold) | self.share_wording


def report(
    corpora: Path, corpus: str, authors: int, output: Path | None, work: Path | None
) -> None:
    """With `output`, the bands are fitted and written there; else the bundled ones are measured."""
    if output and corpus != "tuning":
        raise InputError("Fit the bands on `--corpus tuning` only.")
    study, engine = load_study(corpora, corpus), Engine()
    styles = [engine.style(subject.others) for subject in study.scored[: authors + SUSPECTS]]
    originals = _whole_targets(corpora, corpus, study)[:authors]

    def anonymized(author: int) -> list[str]:
        seeded = enumerate(originals[author], (POSTS + 1) * author)
        return [_anonymized(engine, post, styles[author], seed) for seed, post in seeded]

    revised = kept(work and work / corpus, "whole-posts", len(originals), anonymized)
    attackers = Attackers(study)
    before, after = (_trials(engine, attackers, styles, side) for side in (originals, revised))
    pairs, bands = _pairs(engine, revised), None if output else bundled_bands()
    bands = bands or fitted(before, after, pairs)
    if output:
        output.write_text(json.dumps(asdict(bands), indent=1) + "\n", encoding="utf-8")
    for name, trials in (("anonymized", after), ("untouched", before)):
        print(f"{corpus}, {name}: {len(trials.words)} posts by {len(originals)} authors")
        _print_table(trials, bands)
    linked = pairs.linked(bands.link_z_score)
    for name, rows in (("one writer", pairs.is_one_writer), ("strangers", ~pairs.is_one_writer)):
        print(f"linked to an earlier post, {name}: {linked[rows].mean():.1%} of {rows.sum()}")


def fitted(before: Trials, after: Trials, pairs: Pairs) -> Bands:
    rows = after.is_judged
    inputs = np.column_stack([after.z_scores[rows], np.log(after.words[rows])])
    picked = after.picked["mean"][rows]
    # Each post is a hit and a miss, weighted by their chances.
    model = LogisticRegression().fit(
        np.vstack([inputs, inputs]), np.repeat([1, 0], len(inputs)), np.r_[picked, 1 - picked]
    )
    length_weight = round(max(0.0, float(model.coef_[0, 1] / model.coef_[0, 0])), 3)
    cuts = np.percentile(inputs @ [1, length_weight], _CUTS).round(3).tolist()
    link = round(float(np.percentile(pairs.z_scores[~pairs.is_one_writer], 95)), 3)
    found = round(float(pairs.linked(link)[pairs.is_one_writer].mean()), 2)
    rates = dict[str, float]()
    bands = Bands(length_weight, cuts, rates, link, found)
    # The report is shown for revised and untouched texts alike, so it quotes the worse rate.
    for band in BANDS:
        sides = (side.picked["mean"][side.banded(bands) == band] for side in (before, after))
        rates[band] = round(max(float(side.mean()) for side in sides if len(side)), 2)
    return bands


def chance_of_first(scores: Scores, authors: NDArray[np.int64]) -> Scores:
    """For each row, that its author's column beats eleven others drawn at random."""
    beaten = (scores < scores[np.arange(len(scores)), authors][:, None]).sum(axis=1)
    return np.asarray(comb(beaten, SUSPECTS - 1) / comb(scores.shape[1] - 1, SUSPECTS - 1))


def _whole_targets(corpora: Path, corpus: str, study: Study) -> list[list[str]]:
    """Posts 9-16 of each scored author, uncut, and then all eight as one long post."""
    targets = {}
    for author in read_corpus(corpora, "reddit-train" if corpus == "tuning" else corpus):
        posts = [" ".join(post.rows) for post in author.posts]
        own = posts[POSTS : 2 * POSTS]
        targets[tuple(posts[2 * POSTS :])] = [*own, "\n\n".join(own)]
    return [targets[tuple(subject.others)] for subject in study.scored]


def _anonymized(engine: Engine, post: str, me: Style, seed: int) -> str:
    try:
        return engine.anonymize(post, me, seed=seed).text
    except InputError:
        return post  # Not English. The attacker gets it as it is.


def _trials(
    engine: Engine, attackers: Attackers, styles: Sequence[Style], texts: Sequence[Sequence[str]]
) -> Trials:
    rows = []
    for author, posts in enumerate(texts):
        me, suspects = styles[author], [*styles, *styles][author + 1 : author + SUSPECTS]
        has_samples = me.embeddings["verdict"].words >= FEWEST_HELD_BACK_WORDS
        for weighing in (weigh(engine.panel, post) for post in posts):
            is_judged = has_samples and weighing.words >= FEWEST_WORDS
            rank = weighing.rank(me, suspects) if is_judged else 0
            rows.append((author, weighing.words, weighing.z_score(me), is_judged, rank))
    authors, words, z_scores, judged, ranks = map(np.array, zip(*rows, strict=True))
    scores = attackers.scores([[post] for posts in texts for post in posts])
    picked = {name: chance_of_first(table, authors) for name, table in scores.items()}
    return Trials(authors, words, z_scores, judged, ranks, picked)


def _pairs(engine: Engine, texts: Sequence[Sequence[str]]) -> Pairs:
    """Each of a writer's last four posts, against one of their first four and the next writer's."""
    rows, half = [], POSTS // 2
    for author, posts in enumerate(texts):
        for number in range(half):
            weighing = weigh(engine.panel, posts[half + number])
            for other in (author, (author + 1) % len(texts)):
                earlier = [texts[other][number]]
                if min(weighing.words, len(earlier[0].split())) >= FEWEST_WORDS:
                    is_shared = shares_wording(weighing.text, earlier)
                    rows.append((weighing.z_score_against(earlier), is_shared, other == author))
    return Pairs(*map(np.array, zip(*rows, strict=True)))


def _print_table(trials: Trials, bands: Bands) -> None:
    banded, is_long = trials.banded(bands), trials.words >= _LONG_WORDS
    groups = {band: banded == band for band in (_UNJUDGED, *BANDS)}
    groups |= {f"{band}, long": (banded == band) & is_long for band in BANDS}
    groups |= {f"rank {a}-{b}": (a <= trials.ranks) & (trials.ranks <= b) for a, b in _RANKS}
    for name, rows in {**groups, "all": np.ones_like(is_long)}.items():
        if rows.any():
            each = " ".join(f"{n} {p[rows].mean():.3f}" for n, p in trials.picked.items())
            print(f"  {name:13}{rows.sum():5} {rows.mean():4.0%}  {_rate(trials, rows)}  {each}")


def _rate(trials: Trials, rows: Mask) -> str:
    counts = np.bincount(trials.authors[rows])
    hits = np.bincount(trials.authors[rows], trials.picked["mean"][rows])[counts > 0]
    counts = counts[counts > 0]
    return with_interval(lambda drawn: float(hits[drawn].sum() / counts[drawn].sum()), len(counts))
