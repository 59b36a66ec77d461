"""Finds the passages of a writer's samples that are most like a draft, by BM25."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

import regex

from ownhand.text.language import everyday_words
from ownhand.text.sentences import passages

_WORD = regex.compile(r"\p{L}{3,}")
_STEM = 5
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_FEWEST_SHARED = 2
"""One word in common is mostly chance."""


class PassageIndex:
    def __init__(self, samples: Iterable[str]) -> None:
        cut = (span.of(sample).strip() for sample in samples for span in passages(sample))
        self._passages = list(dict.fromkeys(cut))
        counts = [Counter(_terms(passage)) for passage in self._passages]
        usual = max(sum(own.total() for own in counts), 1) / max(len(counts), 1)
        self._postings: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for number, own in enumerate(counts):
            damping = _SATURATION * (1 + _LENGTH_WEIGHT * (own.total() / usual - 1))
            for term, count in own.items():
                self._postings[term][number] = count / (count + damping)

    def most_like(self, draft: str) -> list[str]:
        """Best first, and of two that tie, the later. Passages on other subjects are left out."""
        scores: defaultdict[int, list[float]] = defaultdict(list)
        for term in dict.fromkeys(_terms(draft)):
            found = self._postings.get(term, {})
            rarity = math.log((len(self._passages) + 1) / (len(found) + 0.5))
            for number, weight in found.items():
                scores[number].append(rarity * weight)
        alike = [(sum(own), n) for n, own in scores.items() if len(own) >= _FEWEST_SHARED]
        return [self._passages[number] for _, number in sorted(alike, reverse=True)]


def _terms(text: str) -> list[str]:
    """Words of the subject, roughly stemmed."""
    found = _WORD.findall(text.lower())
    return [word.removesuffix("s")[:_STEM] for word in found if word not in everyday_words()]
