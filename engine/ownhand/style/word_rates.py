"""How often the crowd uses each common word and mark, and how one writer differs."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

import regex

from ownhand_resources import ROOT

WORD_RATES_FILE = "word-rates.json"
TERM = regex.compile(r"[\p{L}\p{N}]+(?:['’]\p{L}+)*|\.{2,}|[^\p{L}\p{N}\s]")
# A writer's rate is pulled toward the crowd's as if they had used the word this often at that rate.
_PRIOR_USES = 2.0
_RAREST = 2e-5


def terms(text: str) -> list[str]:
    """The words and marks of `text`, in lower case."""
    return TERM.findall(text.lower().replace("’", "'"))


class WordRates:
    def __init__(self, samples: Iterable[str]) -> None:
        self._counts = Counter(term for sample in samples for term in terms(sample))
        self._total = self._counts.total()

    def __contains__(self, term: str) -> bool:
        return term in self._counts

    def expected(self, term: str) -> float:
        """How often the crowd would have used it in as much text."""
        return self._total * _usual().get(term, _RAREST)

    def excess(self, term: str) -> float:
        """The log of the writer's rate over the crowd's: above 0 for a word that they overuse."""
        return math.log((self._counts[term] + _PRIOR_USES) / (self.expected(term) + _PRIOR_USES))


@cache
def _usual() -> Mapping[str, float]:
    rates: dict[str, float] = json.loads((ROOT / "panel" / WORD_RATES_FILE).read_text("utf-8"))
    return rates


def deviations_above(count: float, expected: float) -> float:
    """The root of a Poisson count has a deviation of one half."""
    return 2 * (math.sqrt(count) - math.sqrt(expected))
