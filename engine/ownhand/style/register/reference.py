"""What our own rules find in present-day writing of many kinds. The register benchmark makes it.

Biber's norms are of texts from the 1960s, under his own tagger. Against them, everyone would seem
to have the same habits.
"""

import json
from collections.abc import Sequence

from ownhand_resources import ROOT

_REFERENCE = json.loads((ROOT / "register" / "reference.json").read_text(encoding="utf-8"))

LANDMARKS: dict[str, list[float]] = _REFERENCE["landmarks"]
"""The dimension scores of familiar registers."""
USUAL: dict[str, list[float]] = _REFERENCE["usual"]
"""The mean and the deviation of each feature's rate."""
_COMPARED = 3


def landmarks_for(dimension: int, texts: Sequence[Sequence[float]]) -> list[str]:
    """After the first dimension, only the registers that are near one of the texts on it.

    A diary argues no more than a paper does, but to set the two side by side would mislead.
    """
    ranked = (sorted(LANDMARKS, key=lambda name: abs(LANDMARKS[name][0] - own[0])) for own in texts)
    near = {name for names in ranked for name in names[:_COMPARED]}
    return [name for name in LANDMARKS if name in near or not (dimension and texts)]


def nearest_landmark(dimension: int, scores: Sequence[float]) -> str:
    names = landmarks_for(dimension, [scores])
    return min(names, key=lambda name: abs(LANDMARKS[name][dimension] - scores[dimension]))
