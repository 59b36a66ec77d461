"""Measures how well `Engine.likeness` is calibrated, among writers of one kind of text."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import regex
from scipy import sparse
from scipy.special import expit

from benchmarks.metrics import Scores, rate_with_interval
from benchmarks.protocol import POSTS, Study, Subject, load_study, shortened
from benchmarks.rows import read_rows
from ownhand import Engine
from ownhand.text.sentences import count_words

_BINS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)
_PROFILE_WORDS, _TEXT_WORDS, _MOST_TEXTS = 400, 200, 40
_OPENING_LINES = 6


def report(corpora: Path, names: Sequence[str]) -> None:
    """A name may also be `ebg`, or a register of `core`, as in `core:NA`."""
    engine = Engine()
    for name in names:
        corpus, _, register = name.partition(":")
        if not register:
            study = _essays(corpora) if corpus == "ebg" else load_study(corpora, corpus)
            _print(name, log_odds(engine, study))
            continue
        rows = read_rows(corpora, corpus, ("register", "text"))
        texts = [row["text"] for row in rows if row["register"] == register]
        _print(name, log_odds(engine, _halved(texts)))
        over = (log_odds(engine, _openings(texts)) > 0).mean()
        print(f"  eight texts' openings against eight others', over 50%: {over:.0%}", flush=True)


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
    panel, model, columns = engine.panel, engine.likeness_model, []
    texts = [model.read(tuple(own.targets), engine.models.parser) for own in study.scored]
    counts = {n: sparse.vstack([r.counts[n] for r, _ in texts], "csr") for n in texts[0][0].counts}
    for subject in study.scored:
        me, column = engine.style(subject.known), []
        embedding = me.embeddings["whole"]
        for (reading, side), scores in zip(texts, panel.scores(counts, embedding), strict=True):
            scale = panel.scale(reading.lineup, reading.words, embedding)
            z_score = float(scale.z_score(scores))
            column.append(scale.log_odds(z_score - model.baseline(reading, side, me)))
        columns.append(column)
    return np.array(columns).T


def _essays(corpora: Path) -> Study:
    """The starts of a writer's first three essays, against the start of their last."""
    essays = defaultdict(list)
    for row in read_rows(corpora, "ebg", ("author", "text", "kind")):
        if row["kind"] == "sample":
            essays[row["author"]].append(_words(row["text"], 0, _PROFILE_WORDS))
    return Study([Subject(own[:3], own[-1:], ()) for own in essays.values()], ())


def _halved(texts: Sequence[str]) -> Study:
    """No author is named, so a text's start is the profile. The shared subject flatters "own"."""
    end = _PROFILE_WORDS + _TEXT_WORDS
    long = [text for text in texts if count_words(text) >= end][:_MOST_TEXTS]
    parts = ((_words(t, 0, _PROFILE_WORDS), _words(t, _PROFILE_WORDS, end)) for t in long)
    return Study([Subject([start], [rest], ()) for start, rest in parts], ())


def _openings(texts: Sequence[str]) -> Study:
    """Every pair is of strangers, with nothing in common but the register."""
    short = [shortened(max(text.split("\n")[:_OPENING_LINES], key=len)) for text in texts]
    sets = [short[start : start + POSTS] for start in range(0, len(short) - POSTS + 1, POSTS)]
    return Study([Subject(*pair, ()) for pair in zip(sets[::2], sets[1::2], strict=False)], ())


def _words(text: str, start: int, end: int) -> str:
    return "".join(regex.findall(r"\S+\s*", text)[start:end]).strip()
