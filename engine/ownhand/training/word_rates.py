"""Counts how often the crowd uses each common word and mark."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ownhand.style.word_rates import terms
from ownhand.training.corpus import Author

_KEPT = 1500


def find_word_rates(authors: Sequence[Author]) -> dict[str, float]:
    """Each author counts the same, however much they wrote."""
    shares: defaultdict[str, float] = defaultdict(float)
    users: Counter[str] = Counter()
    for author in authors:
        counts = Counter(term for text in author.texts for term in terms(text))
        users.update(counts.keys())
        total = counts.total() * len(authors)
        for term, count in counts.items():
            shares[term] += count / total
    return {term: float(f"{shares[term]:.3g}") for term, _ in users.most_common(_KEPT)}
