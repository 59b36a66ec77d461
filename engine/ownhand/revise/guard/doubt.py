"""Adds up the signs of a changed meaning that no rule can refuse alone."""

import math
from dataclasses import dataclass
from functools import cached_property

from ownhand.revise.guard.counterparts import gaps
from ownhand.revise.guard.force import unmatched_cues
from ownhand.revise.guard.reading import Reading

MOST_DOUBT = 0.3
# The entailment model's log odds for a text and itself.
_SURE = 6.3


@dataclass
class Evidence:
    """Until the entailment model has answered, it is taken to be sure."""

    old: Reading
    new: Reading
    keeps_all: float = _SURE
    """The log odds that the revision entails the original."""
    adds_nothing: float = _SURE
    """The log odds that the original entails the revision."""

    @property
    def doubt(self) -> float:
        return math.log1p(math.exp(-3.6 + sum(self._signs())))

    @property
    def objection(self) -> str:
        dropped, added = self._signs()
        return "may leave something out" if dropped > added else "may add something"

    def _signs(self) -> tuple[float, float]:
        dropped, added = self._unmatched
        return (
            dropped + 2.5 * math.log1p(max(_SURE - self.keeps_all, 0)),
            added + 2.5 * math.log1p(max(_SURE - self.adds_nothing, 0)),
        )

    @cached_property
    def _unmatched(self) -> list[float]:
        return [
            0.35 * sum(gap.size for gap in gaps(one, other, lambda a, b: 0))
            + 0.3 * len(unmatched_cues(one, other))
            for one, other in ((self.old, self.new), (self.new, self.old))
        ]
