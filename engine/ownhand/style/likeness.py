"""The probability that a text is by a writer, allowing for the register that both are in.

The cohort is forum posts and tweets. Two texts of any other kind resemble each other merely by
not being those, so the panel's score is weighed against what is known of each side by itself.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from safetensors.numpy import load_file

from ownhand.style.calibration import LINEUPS, Calibration, Scale
from ownhand.style.features import Floats
from ownhand.style.panel import BUNDLED, Panel
from ownhand.style.scorers import dense
from ownhand.style.style import AuthorEmbedding
from ownhand.style.views import Counts, pool, split_all
from ownhand.text.sentences import count_words

LINEUP = "no_parser"
MOST_PASSAGES = 16
WEIGHTS_FILE, FORMAL_FILE = BUNDLED / "likeness.json", BUNDLED / "formal.safetensors"
_COUNTING = ("characters", "function_words", "phrases")
_SIDES_REMEMBERED = 512
_CORPORA = 2
"""The cohort's first centres are those of its corpora."""


@dataclass(frozen=True)
class Sides:
    """What is known of some texts or profiles without comparing them; one entry for each."""

    formality: Floats
    """The z-score against the mean of a second cohort, of longer and more formal posts."""
    consistency: Floats
    """The z-score of one half against the other. Strangers in its register score high if it is."""
    typicality: Floats
    """How near it is to the first cohort's centres."""


def features(z_scores: Floats, texts: Sides, profiles: Sides) -> Floats:
    """[texts, profiles] to [texts, profiles, features], of which the last is the constant."""
    shared = np.outer(texts.formality.clip(min=0), profiles.formality.clip(min=0))
    own = (texts.consistency[:, None], texts.typicality[:, None])
    columns = (z_scores, shared, *own, profiles.consistency, profiles.typicality, np.float32(1))
    return np.stack(np.broadcast_arrays(*columns), axis=-1)


def scale_at(panel: Panel, words: int, profile_words: float) -> Scale:
    return panel.scale(LINEUP, words, AuthorEmbedding(profile_words, {}, {}))


def describe(
    panel: Panel,
    formal: Mapping[str, Floats],
    rows: Mapping[str, Counts],
    words: Sequence[int],
    groups: Sequence[Sequence[int]],
) -> Sides:
    """Each of `groups` is the rows of one side, and `words` has the length of each row."""

    def embedded(parts: Sequence[Sequence[int]]) -> tuple[dict[str, Floats], int]:
        vectors = {n: dense(panel.bundled[n].embed(pool(rows[n], parts))) for n in formal}
        return vectors, round(float(np.mean([sum(words[row] for row in own) for own in parts])))

    def z_scores(first: Mapping[str, Floats], second: Mapping[str, Floats], length: int) -> Floats:
        scores = [panel.bundled[n].cohort.scores(first[n], second[n]) for n in LINEUPS[LINEUP]]
        return scale_at(panel, length, length).z_score(np.stack(scores, axis=-1))

    whole, length = embedded(groups)
    consistency = np.zeros(len(groups), np.float32)
    if min(map(len, groups)) > 1:
        first, half = embedded([own[: len(own) // 2] for own in groups])
        second, _ = embedded([own[len(own) // 2 :] for own in groups])
        consistency = np.diagonal(z_scores(first, second, half))
    nearness = [
        np.linalg.norm(whole[name] @ panel.bundled[name].cohort.centres[:, :_CORPORA], axis=1)
        for name in _COUNTING
    ]
    return Sides(z_scores(whole, formal, length)[:, 0], consistency, np.mean(nearness, axis=0))


class Likeness:
    def __init__(self, panel: Panel) -> None:
        # One text is often compared with many profiles, and one profile with many texts.
        self._side = lru_cache(maxsize=_SIDES_REMEMBERED)(partial(_side, panel, _formal()))
        self._fitted = Calibration(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))

    def side(self, texts: Sequence[str]) -> Sides:
        """By its last passages, so that a large profile is described as those in the fit were."""
        return self._side(tuple(texts[-MOST_PASSAGES:]))

    def log_odds(
        self, z_score: float, text: Sides, profile: Sides, words: int, profile_words: float
    ) -> float:
        """That the writer is the same, if that was as likely as not beforehand."""
        weights = self._fitted.cell(words, profile_words)
        return float(features(np.full((1, 1), z_score, np.float32), text, profile)[0, 0] @ weights)


def _formal() -> dict[str, Floats]:
    return {name: row.astype(np.float32) for name, row in load_file(FORMAL_FILE).items()}


def _side(panel: Panel, formal: Mapping[str, Floats], texts: Sequence[str]) -> Sides:
    passages = split_all(texts)[-MOST_PASSAGES:]
    words = [count_words(passage.text) for passage in passages]
    return describe(panel, formal, panel.count(passages, LINEUP), words, [range(len(passages))])
