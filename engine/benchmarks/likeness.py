"""Fits `Engine.likeness` on the training corpora, and measures how well it is calibrated."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from benchmarks.metrics import Scores, rate_with_interval
from benchmarks.protocol import Study, load_study
from ownhand import Engine
from ownhand.style import likeness
from ownhand.style.calibration import LINEUPS
from ownhand.style.features import Floats
from ownhand.style.learning import lineup_for
from ownhand.style.likeness import LINEUP, MOST_PASSAGES, describe, features
from ownhand.style.panel import Panel
from ownhand.style.scorers import dense
from ownhand.style.views import Counts, pool, split_all
from ownhand.text.sentences import count_words
from ownhand.training.corpus import Author, read_corpus

_TEXT_PASSAGES, _PROFILE_PASSAGES = (1, 2, 4, 8, 16), (2, 8, 24)
_LONGEST = _TEXT_PASSAGES[-1] + _PROFILE_PASSAGES[-1]
_MOST_WRITERS, _FEWEST_WRITERS = 200, 15
_STRONG_FIT = 1000.0
_BINS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


@dataclass(frozen=True)
class _Domain:
    """Writers of one corpus and site, who are each other's strangers."""

    corpus: str
    rows: Mapping[str, Counts]
    words: Sequence[int]
    writers: Sequence[range]


def fit(corpora: Path) -> None:
    """Writes both files. Run it again whenever the panel has been trained anew."""
    panel, domains = Engine().panel, defaultdict[tuple[str, str], list[Author]](list)
    formal_writers = []
    for author in read_corpus(corpora, "stackexchange"):
        own = formal_writers if author.role == "cohort" else domains[author.corpus, author.topic]
        own.append(author)
    for name in ("reddit-train", "tweets"):
        domains[name, ""] = [a for a in read_corpus(corpora, name) if a.role == "calibration"]
    cohort, formal = _counted(panel, formal_writers), {}
    for name in LINEUPS[LINEUP]:
        mean = dense(panel.bundled[name].embed(pool(cohort.rows[name], cohort.writers))).mean(0)
        formal[name] = (mean / np.linalg.norm(mean))[None].astype(np.float16)
    save_file(formal, likeness.FORMAL_FILE)
    counted = [_counted(panel, authors) for authors in domains.values()]
    means = {name: row.astype(np.float32) for name, row in formal.items()}
    cells = [
        [_cell(panel, means, counted, text, profile) for profile in _PROFILE_PASSAGES]
        for text in _TEXT_PASSAGES
    ]
    words = np.mean([length for domain in counted for length in domain.words])
    text_words, profile_words = (
        [round(size * words) for size in sizes] for sizes in (_TEXT_PASSAGES, _PROFILE_PASSAGES)
    )
    fitted = {"text_words": text_words, "profile_words": profile_words, "cells": cells}
    likeness.WEIGHTS_FILE.write_text(json.dumps(fitted) + "\n", encoding="utf-8")


def report(corpora: Path, name: str) -> None:
    odds = log_odds(Engine(), load_study(corpora, name))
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


def _counted(panel: Panel, authors: Sequence[Author]) -> _Domain:
    own = (split_all(author.texts[:_LONGEST])[:_LONGEST] for author in authors)
    writers = [writer for writer in own if len(writer) >= MOST_PASSAGES][:_MOST_WRITERS]
    passages = [passage for writer in writers for passage in writer]
    ends = np.cumsum([len(writer) for writer in writers])
    rows = [range(end - len(writer), end) for writer, end in zip(writers, ends, strict=True)]
    words = [count_words(passage.text) for passage in passages]
    return _Domain(authors[0].corpus, panel.count(passages, LINEUP), words, rows)


def _cell(
    panel: Panel, formal: Mapping[str, Floats], domains: Sequence[_Domain], text: int, profile: int
) -> list[float]:
    """Each corpus counts alike, and within it the writers' own texts as much as strangers'."""
    trials = list(_trials(panel, formal, domains, text, profile))
    inputs, labels, weights = [], [], []
    for corpus, table in trials:
        writers = sum(len(other) for name, other in trials if name == corpus)
        is_own = np.eye(len(table), dtype=bool).ravel()
        inputs.append(table.reshape(len(is_own), -1)[:, :-1])
        labels.append(is_own)
        weights.append(np.where(is_own, 1, 1 / (len(table) - 1)) / writers)
    rows = np.concatenate(inputs)
    mean, spread = rows.mean(axis=0), rows.std(axis=0).clip(min=1e-6)
    model = LogisticRegression(C=_STRONG_FIT)
    model.fit((rows - mean) / spread, np.concatenate(labels), np.concatenate(weights))
    slopes = model.coef_[0] / spread
    return [round(float(value), 4) for value in (*slopes, model.intercept_[0] - slopes @ mean)]


def _trials(
    panel: Panel, formal: Mapping[str, Floats], domains: Sequence[_Domain], text: int, profile: int
) -> Iterator[tuple[str, Floats]]:
    """Each writer's last passages against each one's first."""
    for domain in domains:
        able = [rows for rows in domain.writers if len(rows) >= text + profile]
        if len(able) < _FEWEST_WRITERS:
            continue
        texts, profiles = [rows[-text:] for rows in able], [rows[:profile] for rows in able]
        scores = [
            scorer.scores(pool(rows, texts), scorer.profiles(pool(rows, profiles)))
            for scorer, rows in ((panel.bundled[n], domain.rows[n]) for n in LINEUPS[LINEUP])
        ]
        words = float(np.mean(domain.words))
        scale = likeness.scale_at(panel, round(text * words), profile * words)
        sides = (
            describe(
                panel, formal, domain.rows, domain.words, [own[-MOST_PASSAGES:] for own in side]
            )
            for side in (texts, profiles)
        )
        yield domain.corpus, features(scale.z_score(np.stack(scores, axis=-1)), *sides)
