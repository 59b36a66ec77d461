"""Counts the neighbours of each common word: `python -m research.neighbours CORPORA`."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from ownhand.style.habits.neighbours import (
    EDGE,
    ENDINGS,
    FILE,
    NUMBER,
    RARE,
    STEPS_A_NAT,
    column,
    uses_in,
)
from ownhand.text.lexicon import DICTIONARY, entry
from ownhand.training.corpus import TRAINING_CORPORA, read_corpus

_FEWEST_AUTHORS, _COLUMNS = 60, 400
_PRIOR_USES = 60
"""Each word's neighbours are pulled toward a rare word's, as if by so many uses."""


def main(corpora: Path) -> None:
    authors = (author for name in TRAINING_CORPORA for author in read_corpus(corpora, name))
    texts = (text for author in authors if author.role == "fit" for text in author.texts)
    seen = Counter((use.before, use.word, use.after) for text in texts for use in uses_in(text))
    words = Counter[str]()
    for (_, word, _), count in seen.items():
        words[word] += count
    common = [word for word, _ in words.most_common() if _is_common(word)]
    rows = {word: n for n, word in enumerate([*common, RARE, NUMBER])}
    kinds = [EDGE, *",$£€#%", NUMBER, *(f"-{ending}" for ending in ENDINGS)]
    columns = {word: n for n, word in enumerate([*common[:_COLUMNS], *kinds])}
    counts = np.zeros((len(rows), 2, len(columns)))
    for (before, word, after), count in seen.items():
        row = rows[NUMBER] if word.isdigit() else rows.get(word, rows[RARE])
        counts[row, 0, column(before, columns)] += count
        counts[row, 1, column(after, columns)] += count
    totals = counts.sum(axis=2, keepdims=True)
    rare = (counts[rows[RARE]] + 1) / totals[rows[RARE]]
    logs = np.log((counts + _PRIOR_USES * rare) / (totals + _PRIOR_USES))
    np.savez_compressed(
        FILE,
        rows=[*rows],
        columns=[*columns],
        rates=(totals[:, 0, 0] / words.total()).astype(np.float32),
        logs=(STEPS_A_NAT * logs).round().astype(np.int8),
    )


def _is_common(word: str) -> bool:
    """The dictionary has every letter as a word."""
    known = entry(word)
    is_word = known.has(DICTIONARY) and known.is_ordinary and len(word) > 1
    return word in ("a", "i") or (known.authors >= _FEWEST_AUTHORS and (is_word or "'" in word))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
