"""Which words stand beside each common word, in the training writers' text."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import ROOT

FILE = ROOT / "table" / "neighbours.npz"
RARE, NUMBER, EDGE = "<rare>", "<number>", "."
STEPS_A_NAT = 4
ENDINGS = ("ing", "ed", "ly", "s", "")
"""An uncommon neighbour is known by the first of these that it has."""

_TOKEN = regex.compile(r"\d++(?:[.,:/-]\d+)++|\w+(?:['’´./-]\w+)*|[$£€#%]|[^\w\s$£€#%]+|\n")


@dataclass(frozen=True, slots=True)
class Use:
    """A word at one place. All three are in lower case."""

    before: str
    word: str
    after: str
    span: Span


def uses_in(text: str) -> Iterator[Use]:
    found = [*_TOKEN.finditer(text)]
    forms = [plain(m[0]) if m[0][0].isalnum() or m[0] in ",$£€#%" else EDGE for m in found]
    for before, word, after, match in zip(
        [EDGE, *forms], forms, [*forms[1:], EDGE], found, strict=False
    ):
        if word[0].isalnum():
            yield Use(before, word, after, Span(*match.span()))


def column(word: str, columns: Mapping[str, int]) -> int:
    if word[0].isdigit():
        return columns[NUMBER]
    if word in columns:
        return columns[word]
    return columns[next(f"-{ending}" for ending in ENDINGS if word.endswith(ending))]


@dataclass(frozen=True)
class Neighbours:
    rows: Mapping[str, int]
    """The common words of the dictionary, then RARE for any other word, and NUMBER."""
    columns: Mapping[str, int]
    rates: Sequence[float]
    """Of each row, among all words."""
    logs: NDArray[np.int8]
    """[rows, before or after, columns]: the log of the neighbour's probability, in steps."""

    def fits(self, word: str, use: Use) -> list[float]:
        """In nats: how much likelier each neighbour is beside `word` than beside a rare word."""
        return [self._fit(word, side, other) for side, other in enumerate((use.before, use.after))]

    def opening_rate(self, word: str) -> float:
        """How often `word` begins a sentence, among all words. 0 for an uncommon one."""
        if word not in self.rows:
            return 0.0
        return self.rates[self.rows[word]] * math.exp(self._log(word, 0, EDGE))

    def _fit(self, word: str, side: int, other: str) -> float:
        # A neighbour that has no column may have a row, which says the same by Bayes' rule.
        if other not in self.columns and other in self.rows and word in self.columns:
            return self._log(other, 1 - side, word) - math.log(self.rates[self.rows[word]])
        return self._log(word, side, other) - self._log(RARE, side, other)

    def _log(self, word: str, side: int, other: str) -> float:
        return int(self.logs[self.rows[word], side, column(other, self.columns)]) / STEPS_A_NAT


@cache
def neighbours() -> Neighbours:
    with np.load(FILE) as saved:
        rows, columns = (
            {word: n for n, word in enumerate(saved[key].tolist())} for key in ("rows", "columns")
        )
        return Neighbours(rows, columns, saved["rates"].tolist(), saved["logs"])
