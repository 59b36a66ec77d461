"""Fits `Engine.likeness` on the training corpora, and measures how well it is calibrated."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from benchmarks.metrics import Scores, rate_with_interval
from benchmarks.protocol import Study, load_study
from ownhand import Engine
from ownhand.style import likeness
from ownhand.style.features import Floats
from ownhand.style.learning import lineup_for
from ownhand.style.likeness import MOST_PASSAGES, describe, features
from ownhand.style.panel import NGRAMS_ONLY, Panel
from ownhand.style.views import Counts, pool, split_all
from ownhand.text.sentences import count_words, sentences
from ownhand.training.corpus import TRAINING_CORPORA, Author, read_corpus

_TEXT_PASSAGES, _PROFILE_PASSAGES = (1, 2, 4, 8, 16), (2, 8, 24)
_LONGEST = _TEXT_PASSAGES[-1] + _PROFILE_PASSAGES[-1]
_MOST_WRITERS, _FEWEST_WRITERS = 100, 15
_OUTSIDE = "stackexchange"
_SHARES_OF_RISE = (0, 2 / 3, 4 / 3)
_OF_HALVES = 0.8
"""A register raises the score of one half against the other by about this share of its rise."""
_SCORES, _TYPICALITIES = (0, 1, 2, 5), (3, 4)
_BINS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


@dataclass(frozen=True)
class _Domain:
    """Writers of one corpus and site, who are each other's strangers."""

    corpus: str
    is_cut: bool
    """To each text's first sentence, since the corpora have few very short posts."""
    rows: Mapping[str, Counts]
    words: Sequence[int]
    writers: Sequence[range]


def fit(corpora: Path) -> None:
    """Run it again whenever the panel has been trained anew."""
    panel, domains = Engine().panel, defaultdict[tuple[str, str], list[Author]](list)
    for author in read_corpus(corpora, _OUTSIDE):
        domains[author.corpus, author.topic].append(author)
    for name in TRAINING_CORPORA:
        domains[name, ""] = [a for a in read_corpus(corpora, name) if a.role == "calibration"]
    counted = [_counted(panel, own, is_cut) for own in domains.values() for is_cut in (False, True)]
    cells = [
        [_cell(list(_trials(panel, counted, text, profile))) for profile in _PROFILE_PASSAGES]
        for text in _TEXT_PASSAGES
    ]
    words = np.mean([length for domain in counted if not domain.is_cut for length in domain.words])
    text_words, profile_words = (
        [round(size * words) for size in sizes] for sizes in (_TEXT_PASSAGES, _PROFILE_PASSAGES)
    )
    fitted = {"text_words": text_words, "profile_words": profile_words, "cells": cells}
    likeness.WEIGHTS_FILE.write_text(json.dumps(fitted) + "\n", encoding="utf-8")


def report(corpora: Path, names: Sequence[str]) -> None:
    engine = Engine()
    for name in names:
        _print(name, log_odds(engine, load_study(corpora, name)))


def _print(name: str, odds: Scores) -> None:
    is_own, chances, over = np.eye(len(odds), dtype=bool), expit(odds), odds > 0
    print(f"{name}: {len(odds)} authors, EER {rate_with_interval(odds)}")
    print(f"  over 50%: own {over[is_own].mean():.0%}, strangers {over[~is_own].mean():.0%}")
    own, others = (np.histogram(chances[rows], _BINS)[0] / rows.sum() for rows in (is_own, ~is_own))
    for low, mine, theirs in zip(_BINS, own, others, strict=False):
        if mine + theirs:
            print(f"  shown from {low:.0%}: {mine / (mine + theirs):.0%} are the writer's")


def log_odds(engine: Engine, study: Study) -> Scores:
    """Those of `Engine.likeness`: each writer's targets against each one's known posts."""
    panel, parser = engine.panel, engine.models.parser
    model, lineup = likeness.Likeness(panel), lineup_for(parser)
    readings = [panel.read(split_all(subject.targets, parser), lineup) for subject in study.scored]
    counts = {n: sparse.vstack([r.counts[n] for r in readings], "csr") for n in readings[0].counts}
    texts, columns = [model.side(subject.targets) for subject in study.scored], []
    for subject in study.scored:
        embedding = engine.style(subject.known).embeddings["whole"]
        profile, column = model.side(subject.known), []
        for reading, text, scores in zip(
            readings, texts, panel.scores(counts, embedding), strict=True
        ):
            z_score = float(panel.scale(lineup, reading.words, embedding).z_score(scores))
            column.append(model.log_odds(z_score, text, profile, reading.words, embedding.words))
        columns.append(column)
    return np.array(columns).T


def _counted(panel: Panel, authors: Sequence[Author], is_cut: bool) -> _Domain:
    texts = (author.texts[:_LONGEST] for author in authors)
    if is_cut:
        texts = ([first.of(text) for text in own for first in sentences(text)[:1]] for own in texts)
    split = (split_all(own)[:_LONGEST] for own in texts)
    writers = list(islice((own for own in split if len(own) >= MOST_PASSAGES), _MOST_WRITERS))
    passages = [passage for writer in writers for passage in writer]
    ends = np.cumsum([len(writer) for writer in writers])
    rows = [range(end - len(writer), end) for writer, end in zip(writers, ends, strict=True)]
    words = [count_words(passage.text) for passage in passages]
    return _Domain(authors[0].corpus, is_cut, panel.count(passages, NGRAMS_ONLY), words, rows)


def _cell(trials: Sequence[tuple[_Domain, Floats]]) -> list[float]:
    """The weights for pairs like the cohort, for other pairs, and for telling which a pair is.

    One other corpus cannot show how far a register may raise every score. So the cohort's corpora
    are added to it with their scores raised, by up to a third more than it raises them.
    """
    inside = [table for domain, table in trials if domain.corpus != _OUTSIDE]
    outside = [table for domain, table in trials if domain.corpus == _OUTSIDE]
    whole = [
        [t for domain, t in trials if not domain.is_cut and (domain.corpus == _OUTSIDE) == is_out]
        for is_out in (False, True)
    ]
    rise = np.concatenate([table[..., 0].ravel() for table in whole[1]]).mean()
    step = rise * np.array([1, _OF_HALVES, _OF_HALVES, 0, 0, 0, 0])
    # A single passage has no halves, and its consistency stays 0.
    step *= outside[0].any(axis=(0, 1))
    raised = [table + share * step for table in inside for share in _SHARES_OF_RISE]
    kinds = [np.concatenate([np.diagonal(t).T for t in side]) for side in whole]
    # A register can raise the scores and still look like the cohort's. So the weights that rank
    # such pairs best are kept, and only their scale is fitted to the raised scores.
    ranking = np.array(_regression(*_own_and_strangers(inside), _SCORES))
    ranked = [np.stack([table @ ranking, table[..., -1]], axis=-1) for table in raised]
    slope, intercept = _regression(*_own_and_strangers(ranked), [0])
    ranking *= slope
    ranking[-1] += intercept
    return [
        *ranking.round(4).tolist(),
        *_regression(*_own_and_strangers([*outside, *raised]), _SCORES),
        *_regression(kinds[1], kinds[0], _TYPICALITIES),
    ]


def _own_and_strangers(tables: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Each writer counts alike, against as many strangers as the smallest domain can give."""
    own = [np.diagonal(table).T for table in tables]
    others = [
        np.diagonal(np.roll(t, n, axis=1)).T for t in tables for n in range(1, _FEWEST_WRITERS)
    ]
    return np.concatenate(own), np.concatenate(others)


def _regression(yes: Floats, no: Floats, columns: Sequence[int]) -> list[float]:
    """At even odds. The weights of the other columns are 0, and the last is the intercept."""
    rows = np.concatenate([yes, no])[:, columns]
    mean, spread = rows.mean(axis=0), rows.std(axis=0).clip(min=1e-6)
    model = LogisticRegression(class_weight="balanced")
    model.fit((rows - mean) / spread, np.arange(len(rows)) < len(yes))
    weights = np.zeros(yes.shape[1])
    weights[list(columns)] = model.coef_[0] / spread
    weights[-1] = model.intercept_[0] - weights[list(columns)] @ mean
    return [round(float(weight), 4) for weight in weights]


def _trials(
    panel: Panel, domains: Sequence[_Domain], text: int, profile: int
) -> Iterator[tuple[_Domain, Floats]]:
    """Each writer's last passages against each one's first."""
    for domain in domains:
        able = [rows for rows in domain.writers if len(rows) >= text + profile]
        if len(able) < _FEWEST_WRITERS:
            continue
        texts, profiles = [rows[-text:] for rows in able], [rows[:profile] for rows in able]
        scores = [
            scorer.scores(pool(rows, texts), scorer.profiles(pool(rows, profiles)))
            for scorer, rows in (
                (panel.bundled[n], domain.rows[n]) for n in panel.lineups[NGRAMS_ONLY]
            )
        ]
        words = float(np.mean(domain.words))
        scale = likeness.scale_at(panel, round(text * words), profile * words)
        sides = (
            describe(panel, domain.rows, domain.words, [own[-MOST_PASSAGES:] for own in side])
            for side in (texts, profiles)
        )
        yield domain, features(scale.z_score(np.stack(scores, axis=-1)), *sides)
