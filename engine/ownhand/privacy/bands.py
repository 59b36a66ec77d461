"""From a score to a band of risk, and what was measured in each band."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from ownhand_resources import ROOT

Band: TypeAlias = Literal["lower", "middle", "higher"]
BANDS: tuple[Band, ...] = ("lower", "middle", "higher")
"""Attackers do not tell a third band from the lower. "middle" is for the likeliest suspect."""
FEWEST_WORDS = 20
"""A shorter text is not judged."""
BANDS_FILE = ROOT / "privacy" / "bands.json"


@dataclass(frozen=True)
class Bands:
    length_weight: float
    """At the same standing, an attacker does better on a longer text."""
    cut: float
    """Where the higher band begins. It was chosen on training authors."""
    picked: Mapping[str, float]
    """For each band, how often the attackers picked the writer out of twelve."""
    link_z_score: float
    """One in twenty posts by strangers stands this high against an earlier post."""
    links_found: float
    """The share of pairs of posts by one writer that are reported as linked."""

    def band(self, z_score: float, words: int) -> Band:
        return "lower" if z_score + self.length_weight * math.log(words) < self.cut else "higher"


@cache
def bundled_bands() -> Bands:
    return Bands(**json.loads(BANDS_FILE.read_text(encoding="utf-8")))
