"""StyleMC, section 3.1: p(x_i | x_1:i-1, c) ∝ p(c | x_1:i) p(x_i | x_1:i-1)."""

from collections.abc import Sequence

import numpy as np

from ownhand.style.features import Floats
from ownhand.style.regressor import Question, bundled_regressor

_STRONGEST = 2.5
"""In nats. Unbounded, one telling mark is written over and over."""


def pushes(questions: Sequence[Question], vector: Floats | None, weight: float) -> list[Floats]:
    """The nats to add to each way of going on, toward the style `vector`."""
    if vector is None or not weight:
        return [np.zeros(len(options), np.float32) for _, options in questions]
    found = bundled_regressor().agreements(questions, vector)
    return [
        np.clip(weight * (own - np.median(own)), -_STRONGEST, _STRONGEST) if len(own) else own
        for own in found
    ]
