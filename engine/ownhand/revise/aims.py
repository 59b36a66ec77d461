"""Where a search is heading: away from a writer, or toward one."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from ownhand.revise.lattice import Option
from ownhand.style.calibration import Scale
from ownhand.style.habits.choice import Choice, habits
from ownhand.style.habits.document import Document
from ownhand.style.habits.rates import HabitRates

_STRONGEST_EVIDENCE = 3.0
_ODDITY_WEIGHT = 0.3
_NOTABLE = 1.5  # A rate this many times the cohort's is worth a mention.


class Aim(Protocol):
    def allows(self, habit: str, old: str, new: str, document: Document) -> bool: ...

    def reason(self, habit: str, old: str, new: str) -> str: ...

    def ration(self, options: Sequence[Option], choices: Sequence[Choice]) -> Sequence[Option]:
        """Those of `options` that the search may use."""

    def gain(self, habit: str, old: str, new: str) -> float:
        """What one change is worth by the writer's rates alone, in nats."""

    def shortfall(self, standing: float, scale: Scale) -> float:
        """How far the panel's score still is from where the search should stop."""


@dataclass(frozen=True)
class Away:
    rates: HabitRates
    stop_at: float
    """Drawn from strangers' standings: to be as unlike a writer as possible points to them too."""

    def allows(self, habit: str, old: str, new: str, document: Document) -> bool:
        variants = habits()[habit]
        return new not in variants.sloppy and (new not in variants.casual or document.is_casual)

    def reason(self, habit: str, old: str, new: str) -> str:
        doing = habits()[habit].variants[old]
        own, usual = self.rates.rate(habit, old), self.rates.usual(habit, old)
        if self.rates.count(habit, old) and own >= _NOTABLE * usual:
            return f"You {doing} more often than most people."
        if self.rates.count(habit, old) and own > 0.5:
            return f"You usually {doing}."
        if usual < self.rates.usual(habit, new) / _NOTABLE:
            return f"It is less common to {doing}."
        return f"It reads less like your samples to {habits()[habit].variants[new]} here."

    def ration(self, options: Sequence[Option], choices: Sequence[Choice]) -> Sequence[Option]:
        return options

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

    def shortfall(self, standing: float, scale: Scale) -> float:
        return max(0.0, standing - self.stop_at)


@dataclass(frozen=True)
class Toward:
    rates: HabitRates
    random: Random

    def allows(self, habit: str, old: str, new: str, document: Document) -> bool:
        variants = habits()[habit]
        if variants.whole_text:
            counts = self.rates.counts.get(habit, {})
            is_favourite = bool(counts) and new == max(counts, key=counts.__getitem__)
            return is_favourite or (
                not counts and old in variants.sloppy and new not in variants.sloppy
            )
        is_marked = (*variants.sloppy, *variants.casual)
        is_foreign = old in is_marked and not self.rates.count(habit, old)
        return bool(self.rates.count(habit, new)) or (is_foreign and new not in is_marked)

    def reason(self, habit: str, old: str, new: str) -> str:
        variants = habits()[habit].variants
        if not self.rates.count(habit, new):
            return f"Nowhere in your samples do you {variants[old]}."
        often = (
            "usually" if self.rates.count(habit, new) > self.rates.total(habit) / 2 else "sometimes"
        )
        return f"You {often} {variants[new]}."

    def ration(self, options: Sequence[Option], choices: Sequence[Choice]) -> Sequence[Option]:
        """Only as many of each change as bring the text to the writer's own rate: no caricature."""
        present = Counter((choice.habit, choice.variant) for choice in choices)
        places = Counter(choice.habit for choice in choices)
        wanted = defaultdict(list)
        for option in options:
            wanted[option.habit, option.new].append(option)
        kept = []
        for (habit, new), candidates in wanted.items():
            room = len(candidates)
            if not (habits()[habit].whole_text or habits()[habit].otherwise):
                room = round(places[habit] * self.rates.rate(habit, new)) - present[habit, new]
            kept += self.random.sample(candidates, max(0, min(room, len(candidates))))
        return kept

    def gain(self, habit: str, old: str, new: str) -> float:
        rates = self.rates
        if habits()[habit].whole_text:
            return _STRONGEST_EVIDENCE
        if habits()[habit].otherwise:
            # The plain variant is everyone's commonest; what counts is whether the other is theirs.
            return _clipped(math.log(rates.usual(habit, old) / rates.rate(habit, old)))
        return max(1.0, _clipped(math.log(rates.rate(habit, new) / rates.rate(habit, old))))

    def shortfall(self, standing: float, scale: Scale) -> float:
        return max(0.0, scale.own_standing - standing)


def _clipped(nats: float) -> float:
    return max(-_STRONGEST_EVIDENCE, min(nats, _STRONGEST_EVIDENCE))
