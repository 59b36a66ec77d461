"""How a writer differs from the crowd in a text's skeleton: its small words, capitals and marks.

Every other word is masked (text distortion, Stamatatos 2017), so the subject does not count.
"""

import json
import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import cache
from itertools import pairwise

import regex

from ownhand_resources import ROOT

PATTERN_RATES_FILE = "pattern-rates.json"
_TOKEN = regex.compile(r"\w+(?:'\w+)*|[^\w\s]")
_EVENED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "–": "-", "—": "-"})
_PRIOR_USES = 2.0


def patterns(text: str, legible: Container[str]) -> list[str]:
    """Each token and pair of tokens, and a sign for each capital and each apostrophe in a word."""
    tokens = [
        token if token.lower() in legible or not token[0].isalnum() else "xX"[token[0].isupper()]
        for token in _TOKEN.findall(text.translate(_EVENED))
    ]
    pairs = map(" ".join, pairwise([".", *tokens]))
    capitals = ("#capital" for token in tokens if token[0].isupper())
    return [*tokens, *pairs, *capitals, *("#apostrophe" for token in tokens if "'" in token)]


class PatternRates:
    def __init__(self, samples: Iterable[str]) -> None:
        self._counts = Counter(found for text in samples for found in patterns(text, _usual()))
        self._total = self._counts.total()

    def shift(self, old: str, new: str) -> float:
        """In nats: how much more `new` points to the writer than `old` does."""
        change = Counter(patterns(new, _usual()))
        change.subtract(patterns(old, _usual()))
        return math.fsum(count * self._excess(found) for found, count in change.items() if count)

    def _excess(self, pattern: str) -> float:
        expected = self._total * _usual().get(pattern, 0.0)
        return math.log((self._counts[pattern] + _PRIOR_USES) / (expected + _PRIOR_USES))


@cache
def _usual() -> Mapping[str, float]:
    """The legible words are those that are a pattern by themselves."""
    rates: dict[str, float] = json.loads((ROOT / "panel" / PATTERN_RATES_FILE).read_text("utf-8"))
    return rates
