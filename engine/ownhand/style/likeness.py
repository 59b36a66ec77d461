"""The probability that a text is by a writer, allowing for the register that both are in.

The cohort is forum posts and tweets. Two texts of any other kind resemble each other merely by
not being those, and so do the two halves of either one. The less a pair is like the cohort, the
more its score is therefore measured against how well each side matches itself. Two sets of very
short posts resemble each other too, since so much of them is beginnings and endings.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from scipy.special import expit

from ownhand.models.parser import Parser
from ownhand.style.calibration import Calibration, Scale
from ownhand.style.features import Floats
from ownhand.style.learning import lineup_for
from ownhand.style.panel import BUNDLED, NGRAMS_ONLY, Panel, Reading
from ownhand.style.scorers import dense
from ownhand.style.style import AuthorEmbedding, Style
from ownhand.style.views import Counts, pool, split_all
from ownhand.text.sentences import count_words

MOST_PASSAGES = 16
WEIGHTS_FILE = BUNDLED / "likeness.json"
_COUNTING = ("characters", "function_words", "phrases")
_CORPORA = 2
"""The cohort's first centres are those of its corpora."""
_FEWEST_WORDS, _USUAL_WORDS = 10, 30
"""In a passage: about the fewest that the fit has seen, and what is usual in the cohort."""
_SIDES_REMEMBERED = 512


@dataclass(frozen=True)
class Sides:
    """What is known of some texts or profiles without comparing them; one entry for each."""

    consistency: Floats
    """The z-score of one half against the other; 0 for a single passage."""
    typicality: Floats
    """How near it is to the cohort's centres."""
    brevity: Floats
    """The log of how many times shorter its passages are than the cohort's; 0 if they are not."""


class Likeness:
    def __init__(self, panel: Panel) -> None:
        # One text is often compared with many profiles, and one profile with many texts.
        self._side = lru_cache(maxsize=_SIDES_REMEMBERED)(partial(_side, panel))
        self._panel, self._read = panel, lru_cache(_SIDES_REMEMBERED)(partial(_read, panel))
        self._fitted = Calibration(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))

    def probability(self, texts: Sequence[str], me: Style, parser: Parser | None) -> float:
        embedding, reading = me.embeddings["whole"], self._read(tuple(texts), parser)
        scale = self._panel.scale(reading.lineup, reading.words, embedding)
        z_score = float(scale.z_score(self._panel.scores(reading.counts, embedding))[0])
        sides = self.side(texts), self.side(me.samples)
        return float(expit(self.log_odds(z_score, *sides, reading.words, embedding.words)))

    def side(self, texts: Sequence[str]) -> Sides:
        """By its last passages, so that a large profile is described as those in the fit were."""
        return self._side(tuple(texts[-MOST_PASSAGES:]))

    def log_odds(
        self, z_score: float, text: Sides, profile: Sides, words: int, profile_words: float
    ) -> float:
        """That the writer is the same, if that was as likely as not beforehand."""
        inputs = features(np.full((1, 1), z_score, np.float32), text, profile)[0, 0]
        inside, outside, is_outside = (
            self._fitted.cell(words, profile_words).reshape(3, -1) @ inputs
        )
        return float(inside + expit(is_outside) * (outside - inside))


def features(z_scores: Floats, texts: Sides, profiles: Sides) -> Floats:
    """[texts, profiles] to [texts, profiles, 7]: the score, both consistencies, both
    typicalities, the brevity that they share, and a constant.
    """
    consistencies = texts.consistency[:, None], profiles.consistency
    typicalities = texts.typicality[:, None], profiles.typicality
    brevity = np.outer(texts.brevity, profiles.brevity)
    columns = np.broadcast_arrays(z_scores, *consistencies, *typicalities, brevity, 1)
    return np.stack(columns, axis=-1)


def scale_at(panel: Panel, words: int, profile_words: float) -> Scale:
    return panel.scale(NGRAMS_ONLY, words, AuthorEmbedding(profile_words, {}, {}))


def describe(
    panel: Panel, rows: Mapping[str, Counts], words: Sequence[int], groups: Sequence[Sequence[int]]
) -> Sides:
    """Each of `groups` is the rows of one side, and `words` has the length of each row."""

    def embedded(name: str, parts: Sequence[Sequence[int]]) -> Floats:
        return dense(panel.bundled[name].embed(pool(rows[name], parts)))

    consistency = np.zeros(len(groups), np.float32)
    if min(map(len, groups)) > 1:
        first = [own[: len(own) // 2] for own in groups]
        second = [own[len(own) // 2 :] for own in groups]
        half = round(float(np.mean([sum(words[row] for row in own) for own in groups])) / 2)
        scores = [
            panel.bundled[name].cohort.scores(embedded(name, first), embedded(name, second))
            for name in panel.lineups[NGRAMS_ONLY]
        ]
        consistency = np.diagonal(scale_at(panel, half, half).z_score(np.stack(scores, axis=-1)))
    centres = {name: panel.bundled[name].cohort.centres[:, :_CORPORA] for name in _COUNTING}
    nearness = [np.linalg.norm(embedded(n, groups) @ centres[n], axis=1) for n in _COUNTING]
    lengths = np.array([np.mean([words[row] for row in own]) for own in groups], np.float32)
    brevity = np.log(_USUAL_WORDS / lengths.clip(_FEWEST_WORDS, _USUAL_WORDS))
    return Sides(consistency, np.mean(nearness, axis=0), brevity)


def _read(panel: Panel, texts: Sequence[str], parser: Parser | None) -> Reading:
    return panel.read(split_all(texts, parser), lineup_for(parser))


def _side(panel: Panel, texts: Sequence[str]) -> Sides:
    passages = split_all(texts)[-MOST_PASSAGES:]
    words = [count_words(passage.text) for passage in passages]
    return describe(panel, panel.count(passages, NGRAMS_ONLY), words, [range(len(passages))])
