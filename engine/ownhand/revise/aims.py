"""Where a search is heading: away from a writer, or toward one."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Protocol

import numpy as np

from ownhand.revise.candidate import Candidate
from ownhand.revise.usage import Usage
from ownhand.style.calibration import Scale
from ownhand.style.habits.choice import Choice, entry_key, habits
from ownhand.style.habits.rates import HabitRates
from ownhand.style.register.counting import Vector
from ownhand.text.document import Document

# A search overrates what it has done, since it picks the edits that its own scorers like.
_OVERRATED = 2.0
_STRONGEST_EVIDENCE = 3.0
_ODDITY_WEIGHT = 0.3
_LEEWAY = 2.0
"""A plain variant may come at this many times its rate, and a contraction at a rate this many
times as far from the crowd's: a short text at the very rate is hard to tell from anyone's."""


@dataclass(frozen=True)
class Places:
    """Where habits show in the texts, and could."""

    choices: Sequence[Choice]
    sentences: int


class Aim(Protocol):
    direction: ClassVar[int]
    """The sign of a welcome change in the panel's score."""

    @property
    def rates(self) -> HabitRates: ...

    @property
    def usage(self) -> Usage: ...

    def allows(self, habit: str, old: str, new: str, document: Document) -> bool: ...

    def ration(self, candidates: Sequence[Candidate], places: Places) -> Sequence[Candidate]:
        """Those of `candidates` that the search may use."""

    def gain(self, habit: str, old: str, new: str) -> float:
        """What one change is worth by the writer's rates alone, in nats."""

    def shortfalls(self, z_scores: Vector, scale: Scale) -> Vector:
        """How far each scorer's score still is from where the search should stop."""


@dataclass(frozen=True)
class Away:
    direction: ClassVar[int] = -1
    rates: HabitRates
    usage: Usage
    stop_at: float
    """Drawn from strangers' z-scores: to be as unlike a writer as possible points to them too."""

    def allows(self, habit: str, old: str, new: str, document: Document) -> bool:
        variants = habits()[habit]
        may_be_casual = document.is_casual and not document.is_grim
        return new not in variants.sloppy and (new not in variants.casual or may_be_casual)

    def ration(self, candidates: Sequence[Candidate], places: Places) -> Sequence[Candidate]:
        return candidates

    def gain(self, habit: str, old: str, new: str) -> float:
        """Attackers pool posts, so a reliable habit must go even from a text too short to link."""
        rates = self.rates
        # The text at hand is the writer's too, so an oddity in it is likely a habit of theirs.
        oddity = math.log(rates.usual(habit, new) / rates.usual(habit, old))
        marked = _STRONGEST_EVIDENCE if old in habits()[habit].sloppy else 0.0
        if not rates.counts:
            return marked + _clipped(oddity - 1)
        telling_old, telling_new = (
            max(0.0, math.log(rates.rate(habit, variant) / rates.usual(habit, variant)))
            for variant in (old, new)
        )
        return marked + _clipped(telling_old - telling_new + _ODDITY_WEIGHT * oddity)

    def shortfalls(self, z_scores: Vector, scale: Scale) -> Vector:
        return np.maximum(z_scores + _OVERRATED - self.stop_at, 0)


@dataclass(frozen=True)
class Toward:
    direction: ClassVar[int] = 1
    rates: HabitRates
    usage: Usage
    random: Random
    off: Container[str] = field(default=(), repr=False)
    """The entries of the writer's table that are turned off."""
    takes_any_word: bool = False
    """Rephrase has use for a synonym that the samples lack."""

    def allows(self, habit: str, old: str, new: str, document: Document) -> bool:
        variants = habits()[habit]
        if entry_key(habit, new) in self.off:
            return False
        if self._is_synonym(habit, new):
            return True
        if variants.whole_text:
            counts = self.rates.counts.get(habit, {})
            is_favourite = bool(counts) and new == max(counts, key=counts.__getitem__)
            return is_favourite or (
                not counts and old in variants.sloppy and new not in variants.sloppy
            )
        if variants.kind == "abbreviation" and new in variants.marked and document.is_grim:
            return False
        is_foreign = old in variants.marked and not self.rates.count(habit, old)
        return bool(self.rates.count(habit, new)) or (is_foreign and new not in variants.marked)

    def ration(self, candidates: Sequence[Candidate], places: Places) -> Sequence[Candidate]:
        """Only as many of each change as bring the text to the writer's own rate: no caricature."""
        present = Counter((choice.habit, choice.variant) for choice in places.choices)
        shown = Counter(choice.habit for choice in places.choices)
        wanted = defaultdict(list)
        kept = []
        for candidate in candidates:
            counts = self.rates.counts.get(candidate.habit, {})
            is_favourite = candidate.new == max(counts, key=counts.__getitem__, default=None)
            # What the writer never does may always give way to what they mostly do.
            is_due = (is_favourite or candidate.is_correction) and not counts.get(candidate.old[0])
            if is_due or self._is_synonym(candidate.habit, candidate.new):
                kept.append(candidate)
            else:
                wanted[candidate.habit, candidate.new].append(candidate)
        for (name, new), candidates in wanted.items():
            habit, room = habits()[name], len(candidates)
            if not habit.whole_text and new != habit.otherwise:
                due = (places.sentences if habit.otherwise else shown[name]) * self._rate(name, new)
                # Rounded by lot, or short texts would only ever get the commonest variant.
                room = int(due + self.random.random()) - present[name, new]
            kept += self.random.sample(candidates, max(0, min(room, len(candidates))))
        return kept

    def _is_synonym(self, name: str, variant: str) -> bool:
        habit = habits()[name]
        return self.takes_any_word and habit.kind == "wording" and variant not in habit.marked

    def _rate(self, habit: str, variant: str) -> float:
        """A variant that catches the eye comes at the rate that the writer's table states."""
        rates, uses = self.rates, self.rates.count(habit, variant)
        if variant in habits()[habit].marked:
            return uses / rates.total(habit) if uses > 1 else 0.0
        rate = rates.rate(habit, variant)
        if habits()[habit].kind == "contraction":
            return rate + (_LEEWAY - 1) * (rate - rates.usual(habit, variant))
        return rate * (1 if habits()[habit].otherwise else _LEEWAY)

    def gain(self, habit: str, old: str, new: str) -> float:
        rates = self.rates
        if habits()[habit].whole_text:
            return _STRONGEST_EVIDENCE
        if habits()[habit].otherwise:
            # The plain variant is everyone's commonest; what counts is whether the other is theirs.
            return _clipped(math.log(rates.usual(habit, old) / rates.rate(habit, old)))
        return max(1.0, _clipped(math.log(rates.rate(habit, new) / rates.rate(habit, old))))

    def shortfalls(self, z_scores: Vector, scale: Scale) -> Vector:
        return np.maximum(scale.own_z_score + _OVERRATED - z_scores, 0)


def _clipped(nats: float) -> float:
    return max(-_STRONGEST_EVIDENCE, min(nats, _STRONGEST_EVIDENCE))
