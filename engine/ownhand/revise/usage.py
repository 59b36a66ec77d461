"""How a writer uses words, beside the crowd and beside a draft."""

import math
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import regex

from ownhand.style.flags import stock_phrases
from ownhand.style.habits.choice import group_forms
from ownhand.style.habits.contractions import bare_forms
from ownhand.style.habits.table import Entry
from ownhand.style.patterns import PatternRates
from ownhand.style.word_rates import WordRates, terms
from ownhand_resources import table

_MOST_CHARACTERS = 200_000
_LONG = regex.compile(r"\p{L}{7,}")
_TOKEN, _DOTS = regex.compile(r"\w+(?:['’]\w+)*"), regex.compile(r"(?:\.{2,}|…) *")
_SMALL = regex.compile(r"(?<=\A|\n|[.!?] +)\p{Ll}|\bi\b")
_USUAL_LONG, _PRIOR_WORDS = 0.15, 40
"""The share of words that are long, and how many words that is worth."""
_OWN_WORD, _FOREIGN_WORD, _STOCK_PHRASE = 0.5, 0.5, 2.5
"""The weight of a word's log odds; and in nats, a word and a phrase that the samples lack."""


@dataclass(frozen=True)
class Usage:
    samples: Sequence[str] = field(default=(), repr=False)
    drafts: Sequence[str] = field(default=(), repr=False)
    plain: Mapping[str, str] | None = field(default=None, repr=False)
    """What to read in place of some words. With it, all text is read as standard English."""

    @cached_property
    def words(self) -> WordRates:
        return WordRates([self._latest])

    @cached_property
    def patterns(self) -> PatternRates:
        return PatternRates([self._latest])

    def nearer(self, old: str, new: str) -> float:
        """In nats: how much nearer to the writer `new` is than `old`.

        It counts their patterns, their own words, their share of long words, and padding.
        """
        old, new = self._standard(old), self._standard(new)
        change = Counter(terms(new))
        change.subtract(terms(old))
        own = sum(n * self._liking(word) for word, n in change.items() if n and word[0].isalpha())
        longer = len(_LONG.findall(new)) - len(_LONG.findall(old))
        padding = len(stock_phrases(new) - self._stock) - len(stock_phrases(old) - self._stock)
        gain = own + self._long_words * longer - _STOCK_PHRASE * padding
        return self.patterns.shift(old, new) + gain

    def marked(self, text: str) -> int:
        """How many dots and spellings it has of those that come only at the writer's rates."""
        spellings = (word in (self.plain or ()) for word in _TOKEN.findall(text.lower()))
        return len(_DOTS.findall(text)) + sum(spellings)

    def _liking(self, word: str) -> float:
        """Without its cost, any rare word would do in place of one that the writer uses little."""
        return _OWN_WORD * self.words.excess(word) - _FOREIGN_WORD * (word not in self.words)

    @cached_property
    def _long_words(self) -> float:
        """The log of the writer's share of long words over the drafts'."""
        own, drafts = (
            (len(_LONG.findall(text)) + _PRIOR_WORDS * _USUAL_LONG)
            / (len(text.split()) + _PRIOR_WORDS)
            for text in (self._latest, "\n".join(self.drafts))
        )
        return math.log(own / drafts)

    @cached_property
    def _stock(self) -> set[int]:
        return stock_phrases(self._latest)

    @cached_property
    def _latest(self) -> str:
        """The latest samples only, so that a large profile costs no more than an ordinary one."""
        return self._standard("\n".join(self.samples)[-_MOST_CHARACTERS:])

    def _standard(self, text: str) -> str:
        """Spellings, capitals and dots come last, so "wuz" must not count against "was"."""
        if (plain := self.plain) is None:
            return text
        text = _TOKEN.sub(lambda word: plain.get(word[0].lower(), word[0]), _DOTS.sub(". ", text))
        return _SMALL.sub(lambda letter: letter[0].upper(), text)


def plain_forms(entries: Sequence[Entry], off: Container[str]) -> dict[str, str]:
    """A word that is turned off is read as nothing, as if the writer never used it."""
    groups = table("wording")["abbreviation"]
    listed = {form: own["forms"][0] for own in groups for form in group_forms(own)[1:]}
    spelt = {own.form: own.plain for own in entries if own.kind == "spelling"}
    muted = {own.form.rstrip(","): "" for own in entries if own.key in off and not own.plain}
    return {**bare_forms(), **listed, **spelt, **muted}
