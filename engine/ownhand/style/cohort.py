"""Other writers, kept only as the mean and the spread of their vectors."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ownhand.style.features import Floats
from ownhand.style.views import Counts

Vectors: TypeAlias = Floats | Counts
"""[texts, width], each row of length one."""

_LINEAR_UP_TO = 3.0


@dataclass(frozen=True)
class Cohort:
    centres: Floats
    """[width, few], orthonormal: what all writers of one kind share. It is left out of a score."""
    axes: Floats
    """[width, rank]: the main ways in which writers differ, scaled by their deviations."""
    residual: Floats
    """[1]: the variance along any other direction."""

    def scores(self, texts: Vectors, profiles: Floats) -> Floats:
        """[texts, profiles]: cosines, in deviations of what the cohort scores against each side."""
        text_centre, text_length, text_spread = self._describe(texts)
        profile_centre, profile_length, profile_spread = self._describe(profiles)
        shared = text_centre @ profile_centre.T
        cosines = (texts @ profiles.T - shared) / np.outer(text_length, profile_length)
        return damped(cosines * (1 / text_spread[:, None] + 1 / profile_spread) / 2)

    def _describe(self, vectors: Vectors) -> tuple[Floats, Floats, Floats]:
        centre = vectors @ self.centres
        length = np.sqrt((1 - (centre**2).sum(axis=1)).clip(min=1e-6))
        spread = np.sqrt(((vectors @ self.axes) ** 2).sum(axis=1) / length**2 + self.residual)
        return centre, length, spread


def damped(z_scores: NDArray[np.floating]) -> Floats:
    """One rare feature in common can be worth ten deviations, and would drown the other scorers."""
    return np.asarray(_LINEAR_UP_TO * np.arcsinh(z_scores / _LINEAR_UP_TO), np.float32)
