"""Counts how often the crowd uses each common word, mark and pattern."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from ownhand.style.patterns import patterns
from ownhand.style.word_rates import terms
from ownhand.training.corpus import Author

_WORDS, _LEGIBLE, _PATTERNS = 1500, 200, 4000


def find_word_rates(authors: Sequence[Author]) -> dict[str, float]:
    return _rates(authors, terms, _WORDS)


def find_pattern_rates(authors: Sequence[Author]) -> dict[str, float]:
    words = (term for term in find_word_rates(authors) if term[0].isalpha())
    return _rates(authors, partial(patterns, legible={*islice(words, _LEGIBLE)}), _PATTERNS)


def _rates(
    authors: Sequence[Author], split: Callable[[str], list[str]], kept: int
) -> dict[str, float]:
    """Each author counts the same, however much they wrote."""
    shares: defaultdict[str, float] = defaultdict(float)
    users: Counter[str] = Counter()
    for author in authors:
        counts = Counter(term for text in author.texts for term in split(text))
        users.update(counts.keys())
        total = counts.total() * len(authors)
        for term, count in counts.items():
            shares[term] += count / total
    return {term: float(f"{shares[term]:.3g}") for term, _ in users.most_common(kept)}
