"""Adds up the signs of a changed meaning that are too weak to refuse a revision alone.

The weights started from a logistic regression on labelled pairs; see docs/revising.md.
"""

import math
from dataclasses import dataclass
from functools import cached_property

from ownhand.revise.guard import counterparts, roles
from ownhand.revise.guard.force import unmatched_cues
from ownhand.revise.guard.reading import Reading

MOST_DOUBT = 0.22

# The entailment model's log odds for the best of paraphrases.
_SURE = 6.4
_USUAL_WORDS = 20
_BIAS, _ACCOUNTED = -3.0, 1.5
_WEIGHTS = {
    "entailment": 0.85,
    "length": 0.55,
    "growth": 0.7,
    "unmatched": 0.33,
    "surplus": 0.25,
    "cue": 0.12,
    "repeat": 0.4,
    "person": 0.7,
    "attachment": 0.5,
    "plural": 0.3,
}


@dataclass
class Evidence:
    """Until the entailment model has answered, it is taken to be sure."""

    old: Reading
    new: Reading
    is_accounted: bool
    """Each word that went or came is known to have an exact counterpart."""
    keeps_all: float = _SURE
    """The log odds that the revision entails the original."""
    adds_nothing: float = _SURE
    """The log odds that the original entails the revision."""

    @property
    def doubt(self) -> float:
        total = _BIAS - _ACCOUNTED * self.is_accounted
        total += _weighed(self._shape) + self._dropping() + self._adding()
        return math.log1p(math.exp(min(total, 50)))

    @property
    def objection(self) -> str:
        is_dropping = self._dropping() > self._adding()
        return "may leave something out" if is_dropping else "may add something"

    def _dropping(self) -> float:
        return _weighed(self._dropped | {"entailment": _shortfall(self.keeps_all)})

    def _adding(self) -> float:
        return _weighed(self._added | {"entailment": _shortfall(self.adds_nothing)})

    @cached_property
    def _dropped(self) -> dict[str, float]:
        return self._unsupported(self.old, self.new)

    @cached_property
    def _added(self) -> dict[str, float]:
        return self._unsupported(self.new, self.old) | {
            "repeat": counterparts.repeats(self.new, self.old),
            "person": counterparts.extra_persons(self.new, self.old),
            "growth": math.log(max(len(self.new.words) / (len(self.old.words) or 1), 1)),
        }

    @cached_property
    def _shape(self) -> dict[str, float]:
        # The model is surer of long texts than it should be, and less sure of short ones.
        length = min(max(len(self.old.words) / _USUAL_WORDS, 0.4), 2)
        return {
            "length": math.log(length),
            "attachment": math.sqrt(roles.new_attachments(self.old, self.new)),
            "plural": counterparts.changed_plurals(self.old, self.new),
        }

    def _unsupported(self, one: Reading, other: Reading) -> dict[str, float]:
        if self.is_accounted:
            return {}
        return {
            "unmatched": len(counterparts.unmatched(one, other)),
            "surplus": counterparts.surplus(one, other),
            "cue": len(unmatched_cues(one, other)),
        }


def _shortfall(log_odds: float) -> float:
    return math.log1p(2 * max(_SURE - log_odds, 0))


def _weighed(signs: dict[str, float]) -> float:
    return sum(_WEIGHTS[name] * size for name, size in signs.items())
