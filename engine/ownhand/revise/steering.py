"""Pushes on the model's next token while it samples: away from a writer, or toward one."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ownhand.style.word_rates import WordRates, terms
from ownhand.text.language import everyday_words
from ownhand_resources import table, words

_START = ("", "")
_STRONGEST, _FAINTEST = 1.8, -0.6
"""The bounds on a word's excess, in nats."""
_FORBIDDEN = -math.inf
_PADDING, _NEW_SUBJECT, _STEM = 3.0, 0.5, 5
_STIFFNESS = 0.3
"""For each letter by which a new word is longer than the source's: a model's register is stiff."""
# Samples run on, adding a remark of their own, unless the end is taken once it is plausible.
_ENDS_FROM, _END, _TOO_SOON = 0.8, 3.0, 0.6


@dataclass(frozen=True)
class Steering:
    """The hook for one piece. Its weights are in nats."""

    source: str = field(repr=False)
    novelty: float
    """Taken from a word that would continue three words of the source."""
    rates: WordRates = field(repr=False)
    affinity: float
    """For each nat by which the writer overuses a word: negative to move away from them."""
    guide: Callable[[str, Sequence[str]], Sequence[float]] | None = None
    """A further push, such as the future regressor's."""

    def __call__(self, written: str, options: Sequence[str]) -> list[float]:
        before = terms(written)
        pushes = [self._push(before, written, option) for option in options]
        if self.guide is None:
            return pushes
        return [
            push + more for push, more in zip(pushes, self.guide(written, options), strict=True)
        ]

    def _push(self, before: Sequence[str], written: str, option: str) -> float:
        if not option:
            share = _length(before) / max(_length(self._terms), 1)
            return _END if share >= _ENDS_FROM else -_END * (share < _TOO_SOON)
        if "\n" in option:
            return _FORBIDDEN
        after = [*_START, *terms(written + option)]
        term, is_new = after[-1], len(after) - len(_START) > len(before)
        if any(term in kind for kind in self._absent):
            return _FORBIDDEN
        # The rest of a word is not a choice, and neither is a name, a number or a subject's term.
        if not (is_new or "'" in term) or (term in self._terms and _is_subject(term)):
            return 0.0
        push = 0.0
        if is_new and _is_weighty(term) and term[:_STEM] not in self._stems:
            # Once it has as many words of weight as the source, another would be an addition.
            push -= _PADDING if sum(map(_is_weighty, before)) >= self._weight else _NEW_SUBJECT
            push -= _STIFFNESS * max(len(term) - self._usual_letters, 0)
        excess = min(max(self.rates.excess(term), _FAINTEST), _STRONGEST)
        return push + self.affinity * excess - self.novelty * (tuple(after[-3:]) in self._trigrams)

    @cached_property
    def _terms(self) -> list[str]:
        return terms(self.source)

    @cached_property
    def _spelled_out(self) -> list[str]:
        chat = table("guard")["spelled_out"]
        return [full for term in self._terms for full in terms(chat.get(term, term))]

    @cached_property
    def _stems(self) -> set[str]:
        return {term[:_STEM] for term in self._spelled_out}

    @cached_property
    def _weight(self) -> int:
        return sum(map(_is_weighty, self._spelled_out))

    @cached_property
    def _usual_letters(self) -> float:
        letters = sum(len(term) for term in self._spelled_out if _is_weighty(term))
        return letters / max(self._weight, 1) + 1

    @cached_property
    def _trigrams(self) -> set[tuple[str, ...]]:
        padded = [*_START, *self._terms]
        return {tuple(padded[start : start + 3]) for start in range(len(self._terms))}

    @cached_property
    def _absent(self) -> list[frozenset[str]]:
        """The kinds of word that the source has none of, and that the guard would refuse."""
        kinds = (frozenset(kind.split()) for kind in table("prompts")["never_added"])
        return [kind for kind in kinds if kind.isdisjoint([*self._terms, *self._spelled_out])]


def _length(found: Sequence[str]) -> int:
    return sum(term[0].isalnum() for term in found)


def _is_subject(term: str) -> bool:
    return term[0].isalnum() and term.partition("'")[0] not in everyday_words()


def _is_weighty(term: str) -> bool:
    return term[0].isalnum() and term.partition("'")[0] not in words("guard", "function")
