"""How often a writer takes each variant of each habit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ownhand.style.habits.choice import habits
from ownhand.style.habits.finder import find_choices
from ownhand.text.document import Document

Tally: TypeAlias = Mapping[str, Mapping[str, float]]
"""A number for each variant of each habit."""

# How many observations the cohort's rate is worth. A keyboard setting shows in one or two.
_PRIOR_WEIGHT = {True: 1.0, False: 3.0}
_RAREST = 0.003


def tally(document: Document) -> Tally:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for choice in find_choices(document):
        counts[choice.habit][choice.variant] += 1
    for name, habit in habits().items():
        if habit.otherwise:
            counts[name][habit.otherwise] = max(0, len(document.sentences) - counts[name].total())
    return counts


def combined(tallies: Iterable[tuple[Tally, float]]) -> Tally:
    """The weighted sum."""
    total: dict[str, dict[str, float]] = {}
    for counts, weight in tallies:
        for habit, variants in counts.items():
            sums = total.setdefault(habit, {})
            for variant, count in variants.items():
                sums[variant] = sums.get(variant, 0.0) + weight * count
    return total


@dataclass(frozen=True)
class HabitRates:
    """A writer's counts, shrunk toward the cohort so that an accident is not taken for a habit."""

    counts: Tally
    cohort: Tally

    def count(self, habit: str, variant: str) -> float:
        return self.counts.get(habit, {}).get(variant, 0)

    def total(self, habit: str) -> float:
        return sum(self.counts.get(habit, {}).values())

    def usual(self, habit: str, variant: str) -> float:
        """The cohort's rate."""
        return max(self.cohort.get(habit, {}).get(variant, 0.0), _RAREST)

    def rate(self, habit: str, variant: str) -> float:
        weight = _PRIOR_WEIGHT[habits()[habit].whole_text]
        expected = weight * self.usual(habit, variant)
        return (self.count(habit, variant) + expected) / (self.total(habit) + weight)
