"""The probability that a text is by a writer, and not by a stranger in the same register.

The panel's scores are set against social media, so two texts of any other kind score high merely
by not being that. What a stranger would score is therefore taken off first, as in the adaptive
score normalization of speaker verification. The strangers are made up, a dozen for each register.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from ownhand.models.parser import Parser
from ownhand.style.feature_counts import embedding_of
from ownhand.style.features import Floats
from ownhand.style.learning import lineup_for
from ownhand.style.panel import BUNDLED, NGRAMS_ONLY, Panel, Reading
from ownhand.style.style import AuthorEmbedding, Style
from ownhand.style.views import Counts, split_all

_NEAREST_REGISTERS = 3
_BY_CHANCE, _REAL_OVER_MADE_UP = 2.0, 2.2
"""Posts and diaries come this near to some register. Only the excess counts, by this factor."""
_SHARE_OF_HALVES = 0.5
"""Strangers reach at least this share of the score between the two halves of a side."""
_MOST_PASSAGES = 16
_TEXTS_REMEMBERED = 512


@dataclass(frozen=True)
class Side:
    """What is known of a text or a profile without comparing the two."""

    by_register: Floats
    """[registers, scorers]: the scores of each register's strangers against it."""
    halves: float
    """The z-score of one half against the other; 0 for a single passage."""


class Likeness:
    def __init__(self, panel: Panel) -> None:
        registers = json.loads((BUNDLED / "registers.json").read_text(encoding="utf-8"))
        readings = [panel.read(split_all(own), NGRAMS_ONLY).counts for own in registers.values()]
        self._panel = panel
        self._strangers = {n: sparse.vstack([r[n] for r in readings], "csr") for n in readings[0]}
        # One text is often compared with many profiles, and one profile with many texts.
        self.read = lru_cache(_TEXTS_REMEMBERED)(partial(_read, panel, self._strangers))
        self._profiles: WeakKeyDictionary[Style, Side] = WeakKeyDictionary()

    def probability(self, texts: Sequence[str], me: Style, parser: Parser | None) -> float:
        reading, side = self.read(tuple(texts), parser)
        return self._panel.likeness(
            reading, me.embeddings["whole"], self.baseline(reading, side, me)
        )

    def baseline(self, reading: Reading, text: Side, me: Style) -> float:
        """The z-score to expect of a stranger who writes the same kind of text."""
        embedding = me.embeddings["whole"]
        if me not in self._profiles:
            self._profiles[me] = _side(self._panel, self._strangers, embedding, me.samples)
        sides, scale = (
            (text, self._profiles[me]),
            self._panel.scale(NGRAMS_ONLY, reading.words, embedding),
        )
        z_scores = np.sort([scale.z_score(side.by_register) for side in sides])
        nearness = z_scores[:, -_NEAREST_REGISTERS:].mean()
        halves = sum(side.halves for side in sides) / len(sides)
        return float(
            max(_REAL_OVER_MADE_UP * (nearness - _BY_CHANCE), _SHARE_OF_HALVES * halves, 0)
        )


def _read(
    panel: Panel, strangers: Mapping[str, Counts], texts: Sequence[str], parser: Parser | None
) -> tuple[Reading, Side]:
    reading = panel.read(split_all(texts, parser), lineup_for(parser))
    return reading, _side(panel, strangers, embedding_of(reading, panel), texts)


def _side(
    panel: Panel, strangers: Mapping[str, Counts], embedding: AuthorEmbedding, texts: Sequence[str]
) -> Side:
    passages, halves = split_all(texts[-_MOST_PASSAGES:])[-_MOST_PASSAGES:], 0.0
    if middle := len(passages) // 2:
        first, second = (panel.read(h, NGRAMS_ONLY) for h in (passages[:middle], passages[middle:]))
        halves = panel.z_score(first, embedding_of(second, panel))
    return Side(panel.scores(strangers, embedding), halves)
