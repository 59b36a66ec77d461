"""How well a profile of a given size tells its writer from others, as measured."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ownhand.text.sentences import count_words
from ownhand_resources import ROOT

STRENGTH_FILE = ROOT / "profiles" / "strength.json"
SUSPECTS = 12
_SUGGESTIONS_FILE = ROOT / "profiles" / "suggestions.json"
_WORDS_IN_SAMPLE = 55
"""In the posts that were measured, so one long essay counts as many."""
_LABELS = ((0.85, "Strong"), (0.75, "Good"), (0.6, "Fair"), (0.0, "Weak"))


@dataclass(frozen=True)
class Strength:
    samples: int
    words: int
    accuracy: float
    """How often profiles of this size picked their own writer's posts out of twelve writers'."""

    @property
    def level(self) -> float:
        """From 0, which is guessing, to 1."""
        return max(0.0, (self.accuracy - 1 / SUSPECTS) / (1 - 1 / SUSPECTS))

    @property
    def label(self) -> str:
        if self.words < _measured()["words"][0]:
            return "Too small"
        return next(label for lowest, label in _LABELS if self.accuracy >= lowest)

    def __str__(self) -> str:
        sizes = _measured()["words"]
        if self.words < sizes[0]:
            return f"{self.label}: add at least {sizes[0]:,.0f} words."
        size = f"{sizes[-1]:,.0f} words" if self.words > sizes[-1] else "this size"
        return (
            f"{self.label}: in tests on forum posts, a profile of {size} picked out its writer "
            f"among {SUSPECTS} about {self.accuracy:.0%} of the time.{self._advice()}"
        )

    def _advice(self) -> str:
        """Until more samples were no longer measured to help suggestions."""
        table = json.loads(_SUGGESTIONS_FILE.read_text(encoding="utf-8"))
        present, best = np.interp(self.samples, table["samples"], table["gain"]), table["gain"][-1]
        if round(present, 2) >= best or self.words >= _WORDS_IN_SAMPLE * table["samples"][-1]:
            return ""
        return (
            f" Add more writing: with {table['samples'][-1]} posts, suggestions were right "
            f"{best:.0%} more often than with none, and with {self.samples}, {present:.0%}."
        )


def strength_of(texts: Sequence[str]) -> Strength:
    """Between the sizes that were measured; a larger profile is promised no more."""
    words, measured = sum(map(count_words, texts)), _measured()
    sizes, accuracies = [1, *measured["words"]], [1 / SUSPECTS, *measured["accuracy"]]
    accuracy = np.interp(np.log(max(words, 1)), np.log(sizes), accuracies)
    return Strength(len(texts), words, float(accuracy))


@cache
def _measured() -> dict[str, list[float]]:
    table: dict[str, list[float]] = json.loads(STRENGTH_FILE.read_text(encoding="utf-8"))
    return table
