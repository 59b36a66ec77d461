"""How often a writer's samples hold a word or a phrase."""

from collections.abc import Sequence
from functools import cached_property

import regex

from ownhand.style.patterns import PatternRates
from ownhand.style.word_rates import WordRates
from ownhand.text.lexicon import plain

_MOST_CHARACTERS = 200_000


class Usage:
    def __init__(self, samples: Sequence[str] = ()) -> None:
        self._samples = samples

    def count(self, phrase: str) -> int:
        return len(regex.findall(rf"(?<![\w']){regex.escape(plain(phrase))}(?![\w'])", self._text))

    @cached_property
    def words(self) -> WordRates:
        return WordRates([self._text])

    @cached_property
    def patterns(self) -> PatternRates:
        return PatternRates([self._latest])

    @cached_property
    def _text(self) -> str:
        return plain(self._latest)

    @cached_property
    def _latest(self) -> str:
        """The latest samples only, so that a large profile costs no more than an ordinary one."""
        return "\n".join(self._samples)[-_MOST_CHARACTERS:]
