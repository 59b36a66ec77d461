"""Pushes on the model's next token while it samples: away from a writer, or toward one.

It also holds the model to the source. Left alone it pads, softens and drops, and each such answer
costs a draw and is then refused by the guard.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import regex

from ownhand.models.generator import Steer
from ownhand.revise.vocabulary import Vocabulary
from ownhand.style.word_rates import WordRates, terms
from ownhand.text.language import everyday_words
from ownhand_resources import table, words

# All pushes are in nats.
_FORBIDDEN = -math.inf
_STRONGEST, _FAINTEST = 1.8, -0.6
"""The bounds on a word's excess."""
_OWED = 1.5
"""For a word that says something of the source's which the answer has not said yet."""
_PADDING, _UNWANTED, _STAND_IN = 3.0, 2.0, 1.0
_STIFFNESS = 0.3
"""For each letter by which a new word is longer than the source's: a model's register is stiff."""
# Samples run on, adding a remark of their own, unless the end is taken once it is plausible.
_END, _ENDS_FROM, _TOO_SOON = 3.0, 0.8, 0.6
_START = ("", "")
_STEM = 5
_LETTER = regex.compile(r"\p{L}$")


@dataclass(frozen=True)
class Steering:
    """The hook for one piece."""

    source: str = field(repr=False)
    novelty: float
    """Taken from a word that would continue three words of the source."""
    rates: WordRates = field(repr=False)
    affinity: float
    """For each nat by which the writer overuses a word: negative to move away from them."""
    guide: Steer | None = None
    """A further push, such as the future regressor's."""
    unwanted: Sequence[str] = field(default=(), repr=False)
    """Words of the source that the model was asked to replace."""
    vocabulary: Vocabulary | None = field(default=None, repr=False)
    """If the answer has to be exact."""

    def __call__(self, written: str, options: Sequence[str]) -> list[float]:
        before = terms(written)
        owed = [kind for kind in self._said if kind.isdisjoint(before)]
        more = self.guide(written, options) if self.guide else [0.0] * len(options)
        pushes = [
            self._push(before, owed, written, option) + further
            for option, further in zip(options, more, strict=True)
        ]
        exact = [
            push + self._exactness(written, option)
            for option, push in zip(options, pushes, strict=True)
        ]
        # An answer with one stray word still has parts to splice.
        return exact if max(exact) > _FORBIDDEN else pushes

    def _exactness(self, written: str, option: str) -> float:
        if not (self.vocabulary and _LETTER.search(option)):
            return 0.0
        word = terms(written + option)[-1].partition("'")[0]
        if self.vocabulary.has(word):
            return 0.0
        return _STAND_IN if self.vocabulary.has_stand_in(word) else _FORBIDDEN

    def _push(
        self, before: Sequence[str], owed: Sequence[frozenset[str]], written: str, option: str
    ) -> float:
        if not option:
            share = _length(before) / max(_length(self._terms), 1)
            return -_END if share < _TOO_SOON else _END * (share >= _ENDS_FROM and not owed)
        after = [*_START, *terms(written + option)]
        term, is_new = after[-1], len(after) - len(_START) > len(before)
        if "\n" in option or any(term in kind for kind in self._unsaid):
            return _FORBIDDEN
        # The rest of a word is no choice, and a model that is kept from a full stop runs on.
        if not (is_new or "'" in term) or term == ".":
            return 0.0
        push = _OWED * any(term in kind for kind in owed)
        if term in self.unwanted:
            return push - _UNWANTED
        if term in self._terms and _is_subject(term):
            return push
        if is_new and not push and self._is_new_content(term):
            is_padding = sum(map(_is_content, before)) >= len(self._content)
            push -= _STIFFNESS * max(len(term) - self._usual_letters, 0) + _PADDING * is_padding
        excess = min(max(self.rates.excess(term), _FAINTEST), _STRONGEST)
        return push + self.affinity * excess - self.novelty * (tuple(after[-3:]) in self._trigrams)

    def _is_new_content(self, term: str) -> bool:
        """A token may be only the start of a word."""
        stem = term[:_STEM]
        return _is_content(term) and not any(word.startswith(stem) for word in self._spelled_out)

    @cached_property
    def _terms(self) -> list[str]:
        return terms(self.source)

    @cached_property
    def _spelled_out(self) -> list[str]:
        chat = table("guard")["spelled_out"]
        return [full for term in self._terms for full in terms(chat.get(term, term))]

    @cached_property
    def _content(self) -> list[str]:
        return [*filter(_is_content, self._spelled_out)]

    @cached_property
    def _usual_letters(self) -> float:
        return sum(map(len, self._content)) / max(len(self._content), 1) + 1

    @cached_property
    def _trigrams(self) -> set[tuple[str, ...]]:
        padded = [*_START, *self._terms]
        return {tuple(padded[start : start + 3]) for start in range(len(self._terms))}

    @cached_property
    def _said(self) -> list[frozenset[str]]:
        """The kinds of word that the source has, such as a hedge or a "we", and its numbers."""
        kinds = [kind for kind in _kinds("kept") if not kind.isdisjoint(self._spelled_out)]
        return kinds + [frozenset([term]) for term in self._terms if term[0].isdigit()]

    @cached_property
    def _unsaid(self) -> list[frozenset[str]]:
        has_number = any(term[0].isdigit() for term in self._terms)
        kinds = [*_kinds("kept"), *_kinds("never_added"), *_kinds("beside_numbers") * has_number]
        return [kind for kind in kinds if kind.isdisjoint([*self._terms, *self._spelled_out])]


def _kinds(name: str) -> list[frozenset[str]]:
    return [frozenset(kind.split()) for kind in table("prompts")[name]]


def _length(found: Sequence[str]) -> int:
    return sum(term[0].isalnum() for term in found)


def _is_subject(term: str) -> bool:
    return term[0].isalnum() and term.partition("'")[0] not in everyday_words()


def _is_content(term: str) -> bool:
    return term[0].isalnum() and term.partition("'")[0] not in words("guard", "function")
