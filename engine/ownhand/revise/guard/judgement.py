"""What the guard thinks of a wording, and how much doubt each use of it allows."""

from dataclasses import dataclass

LABELS = ("same", "awkward", "nuance", "changed")
"""In the order of the adapter's outputs."""
APPLIED, OFFERED = 0.03, 0.45
"""The most doubt with which a wording is applied unasked, and with which it is shown at all."""
APPLIED_TOWARD = 0.05
"""In Rewrite and Rephrase, whose wordings were less often labelled changed at this doubt."""


@dataclass(frozen=True)
class Judgement:
    """The probability of each label but "same"."""

    awkward: float
    nuance: float
    changed: float

    @property
    def doubt(self) -> float:
        return self.changed + (self.nuance + self.awkward) / 2


SURE, REFUSED = Judgement(0.0, 0.0, 0.0), Judgement(0.0, 0.0, 1.0)
