"""What the guard thinks of a wording, and how much doubt each use of it allows."""

from dataclasses import dataclass

LABELS = ("same", "awkward", "nuance", "changed")
"""In the order of the adapter's outputs."""
APPLIED, OFFERED = 0.035, 0.45
"""The most doubt with which a wording is applied unasked, and with which it is shown at all."""
CHANGE_APPLIED = 0.2
"""The most doubt of a single change, by their own guard."""
_RARE = 4.0
"""The factor on the odds of another meaning."""


@dataclass(frozen=True)
class Judgement:
    """The probability of each label but "same"."""

    awkward: float
    nuance: float
    changed: float

    @property
    def doubt(self) -> float:
        return self.changed + (self.nuance + self.awkward) / 2

    @property
    def is_sure(self) -> bool:
        """Whether its wording may be applied unasked."""
        return self.doubt <= APPLIED

    def warier(self) -> "Judgement":
        """Of a wording without one of the source's rare words, which the guard knows too little."""
        nuance, changed = _RARE * self.nuance, _RARE * self.changed
        total = 1 + (_RARE - 1) * (self.nuance + self.changed)
        return Judgement(self.awkward / total, nuance / total, changed / total)


SURE, REFUSED = Judgement(0.0, 0.0, 0.0), Judgement(0.0, 0.0, 1.0)
