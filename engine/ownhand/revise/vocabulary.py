"""The words that an exact wording of a piece can hold, so that no draw is spent on others."""

from collections.abc import Callable, Collection
from functools import cache
from itertools import chain

from ownhand.revise.guard.account import stand_ins
from ownhand.revise.guard.reading import Reading
from ownhand.style.word_rates import terms
from ownhand_resources import table, words

_SHORTEST_START = 3


class Vocabulary:
    """Each question may be about any form of a word, or only its first token."""

    def __init__(self, reading: Reading, lemmas: Callable[[str], Collection[str]]) -> None:
        self._lemmas = cache(lemmas)
        typed = (term.partition("'")[0] for term in terms(reading.typed))
        read = (form for word in reading.words for form in (word.plain, word.lemma))
        persons = (table("guard")["persons"][own.person] for own in reading.words if own.person)
        small = words("guard_equivalents", "small")
        self._own = {*typed, *read, *small, *chain(*map(str.split, persons))}
        self._stand_ins = set(chain(*stand_ins(reading).values()))

    def has(self, word: str) -> bool:
        """In the piece, or among those that only hold a sentence together."""
        return self._is_among(word, self._own)

    def has_stand_in(self, word: str) -> bool:
        return self._is_among(word, self._stand_ins)

    def _is_among(self, word: str, listed: set[str]) -> bool:
        if not listed.isdisjoint(self._lemmas(word)):
            return True
        # "So" is a word, and not the start of "solid".
        may_start = len(word) >= _SHORTEST_START or word not in words("guard", "function")
        return may_start and any(other.startswith(word) for other in listed)
