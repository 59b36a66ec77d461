"""Pushes on the rewriter's next token: away from a writer or toward one, and along the source."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from ownhand.style.patterns import PatternRates
from ownhand.style.word_rates import terms
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import is_rare
from ownhand_resources import words

Guide: TypeAlias = Callable[[str, Sequence[str]], Sequence[float]]
"""Given what is written, the nats to add to each way of going on."""

_STRONGEST_AWAY, _STRONGEST_TOWARD = 1.5, 3.0
"""The bounds on a push for style. All pushes are in nats."""
_RARE_WORD = 2.0
"""In Anonymize, for a rare word of the source. Its synonyms are seldom exact."""
_TAIL_CHARACTERS = 24


@dataclass(frozen=True)
class Draw:
    """How one wording of a piece is decoded."""

    voice: str
    style: float = 0.0
    """The weight of the writer's rates of small words and marks, alone and in pairs."""
    fidelity: float = 0.0
    """For a word of the source that is still to be said, unless it only holds it together."""
    novelty: float = 0.0
    """Against a word of structure that follows the same word as in the source."""
    temperature: float = 0.0


@dataclass(frozen=True)
class Steering:
    rates: PatternRates
    pull: float
    """Toward the writer if it is positive, and away if it is negative."""
    guide: Guide | None = None
    """A further push: the future regressor's, or the decoy's."""

    def pushes(self, draw: Draw, source: str, written: str, options: Sequence[str]) -> list[float]:
        """An option is a token's text. The end of the wording is an empty one."""
        said, tail = ["", *terms(source)], written[-_TAIL_CHARACTERS:]
        owed, pairs = Counter(said) - Counter(["", *terms(written)]), set(pairwise(said))
        guided = self.guide(written, options) if self.guide else [0.0] * len(options)
        found, strongest = [], _STRONGEST_TOWARD if self.pull > 0 else _STRONGEST_AWAY
        for option, further in zip(options, guided, strict=True):
            *_, previous, term = "", "", *terms(tail + option)
            push = 0.0
            # The rest of a word is no choice of style.
            if opens_term := bool(option.strip(" '")) and not option[0].isalnum():
                shift = further + self.pull * self.rates.shift(tail, tail + option)
                push = min(max(draw.style * shift, -strongest), strongest)
            if opens_term and term in words("pieces", "structure"):
                push -= draw.novelty * ((previous, term) in pairs)
            elif option.strip() and term[:1].isalnum():
                due = [word for word in owed if _begins(term, word)]
                push += draw.fidelity * bool(due)
                push += _RARE_WORD * (self.pull < 0 and any(map(is_rare, due)))
            found.append(push)
        return found


def _begins(term: str, word: str) -> bool:
    """A token may be only the start of a word, but "so" is not that of "solid"."""
    is_start = word.startswith(term) and (len(term) > 3 or term not in everyday_words())
    return is_start or term == word.partition("'")[0]
