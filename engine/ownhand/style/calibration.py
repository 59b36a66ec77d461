"""Turns scorers' scores into a probability, given how much text there is on each side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ownhand.style.features import Floats

LINEUPS: Mapping[str, tuple[str, ...]] = {
    "full": ("encoder", "characters", "function_words", "grammar", "phrases"),
    "no_parser": ("encoder", "characters", "function_words", "phrases"),
    # Grammar would need a new parse for every edit, and phrases are kept for the verdict.
    "search": ("encoder", "characters", "function_words"),
    "verdict": ("phrases",),
}


@dataclass(frozen=True)
class Scale:
    """The calibration at one pair of lengths."""

    weights: Floats
    offset: float
    own_z_score: float
    """The mean z-score of a writer's own texts."""
    slope: float
    intercept: float

    def z_score(self, scores: Floats) -> Floats:
        """[..., scorers] to [...]: strangers' texts have mean 0 and deviation 1."""
        return scores @ self.weights + np.float32(self.offset)

    def log_odds(self, z_score: float) -> float:
        """That the writer is the same, if that was as likely as not beforehand."""
        return self.slope * z_score + self.intercept


@dataclass(frozen=True)
class Calibration:
    text_words: Sequence[float]
    profile_words: Sequence[float]
    cells: Sequence[Sequence[Sequence[float]]]
    """[text length, profile length]: the weights, then the other fields of a Scale."""

    def at(self, text_words: int, profile_words: float) -> Scale:
        cell = self.cell(text_words, profile_words)
        return Scale(cell[:-4].astype(np.float32), *map(float, cell[-4:]))

    def cell(self, text_words: int, profile_words: float) -> NDArray[np.float64]:
        """Interpolate between the lengths that were fitted; beyond them, use the nearest."""
        rows = _shares(self.text_words, text_words)
        columns = _shares(self.profile_words, profile_words)
        return np.asarray(np.einsum("t,p,tpf->f", rows, columns, np.array(self.cells)))


def _shares(anchors: Sequence[float], words: float) -> list[float]:
    position = np.log(max(words, 1))
    return [float(np.interp(position, np.log(anchors), row)) for row in np.eye(len(anchors))]
