"""The plausible other writer whom Anonymize imitates."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from ownhand.style.habits.choice import habits
from ownhand.style.habits.rates import HabitRates
from ownhand.text.language import everyday_words

# A variant that the writer takes this much more often than the cohort is never the decoy's.
_TELLING = 1.15
_KEPT_WEIGHT = 4.0
_TASTE, _KEPT_TASTE = 0.8, 2.0
# A kept decoy's conventions outweigh any scorer, or its posts would not look alike.
_BINDING = 200.0


@dataclass(frozen=True)
class Decoy:
    """Every taste is a hash of the secret, so one secret gives one voice in any text."""

    secret: str = field(repr=False)
    rates: HabitRates = field(repr=False)
    is_kept: bool = False

    def favourite(self, name: str) -> str | None:
        """Drawn by the cohort's rates, from the variants that are correct and not the writer's."""
        habit, rates = habits()[name], self.rates
        others = [
            variant
            for variant in habit.variants
            if variant not in habit.marked
            and rates.rate(name, variant) <= _TELLING * rates.usual(name, variant)
        ]
        return min(
            others,
            key=lambda v: -math.log(self._draw(name, v)) / rates.usual(name, v),
            default=None,
        )

    def habit_gain(self, habit: str, old: str, new: str) -> float:
        favourite = self.favourite(habit)
        weight = _BINDING if self.is_kept and habits()[habit].whole_text else self._weight
        # A variant that is neither's is no step toward the decoy, unless it mends a slip.
        is_detour = self.is_kept and old not in habits()[habit].sloppy
        return weight * (1 if new == favourite else -(old == favourite or is_detour))

    def tastes(self, written: str, options: Sequence[str]) -> list[float]:
        """In nats: how much the decoy likes each everyday word that the model may write next."""
        reach = _KEPT_TASTE if self.is_kept else _TASTE
        found = (option.strip().lower() for option in options)
        return [reach * (self._draw("word", w) - 0.5) * (w in everyday_words()) for w in found]

    @property
    def _weight(self) -> float:
        return _KEPT_WEIGHT if self.is_kept else 1.0

    def _draw(self, *about: str) -> float:
        """Uniform, above 0 and up to 1."""
        key = "\0".join((self.secret, *about)).encode("utf-8", "surrogatepass")
        return (int.from_bytes(hashlib.sha256(key).digest()[:6]) + 1) / 2**48
