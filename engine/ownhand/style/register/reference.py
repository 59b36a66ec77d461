"""What our own rules find in present-day writing of many kinds. The register benchmark makes it.

Biber's norms are of texts from the 1960s, under his own tagger. Against them, everyone would seem
to have the same habits.
"""

import json

from ownhand_resources import ROOT

_REFERENCE = json.loads((ROOT / "register" / "reference.json").read_text(encoding="utf-8"))

LANDMARKS: dict[str, list[float]] = _REFERENCE["landmarks"]
"""The dimension scores of familiar registers."""
USUAL: dict[str, list[float]] = _REFERENCE["usual"]
"""The mean and the deviation of each feature's rate."""


def nearest_landmark(dimension: int, score: float) -> str:
    return min(LANDMARKS, key=lambda name: abs(LANDMARKS[name][dimension] - score))
