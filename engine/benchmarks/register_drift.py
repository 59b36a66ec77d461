"""How far revised texts have drifted in register, by pybiber's counts and not by ours."""

from collections.abc import Sequence

import numpy as np

from benchmarks.protocol import Posts
from benchmarks.register import pybiber_rates
from ownhand.style.register.counting import Vector
from ownhand.style.register.scores import SIGNS


class DriftJudge:
    """Each writer's posts are one text, standardized against all the untouched ones."""

    def __init__(self, untouched: Sequence[Posts]) -> None:
        self._before = _rates(untouched)
        self._varies = self._before.std(axis=0) > 0
        self._deviations = np.where(self._varies, self._before.std(axis=0), np.inf)
        self._spreads = (self._before / self._deviations @ SIGNS.T).std(axis=0)

    def drifts(self, revised: Sequence[Posts]) -> dict[str, Vector]:
        """For each writer: the distance on the six dimensions, in their deviations, and Delta."""
        moves = (_rates(revised) - self._before) / self._deviations
        return {
            "dimensions": np.linalg.norm(moves @ SIGNS.T / self._spreads, axis=1),
            "Delta": np.abs(moves[:, self._varies]).mean(axis=1),
        }


def _rates(sets: Sequence[Posts]) -> Vector:
    return pybiber_rates(["\n\n".join(posts) for posts in sets])
