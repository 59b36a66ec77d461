"""Runs the rules over a parsed text."""

from collections.abc import Container, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ownhand.style.register.features import FEATURES, INDEX, VARIETY, WORD_LENGTH
from ownhand.style.register.parse import Parse, Word
from ownhand.style.register.rules import adverbs, clauses, nouns, verbs
from ownhand.text.edits import Span
from ownhand.text.tokens import Token

Vector: TypeAlias = NDArray[np.float64]

LONG_WORD = 8
_RULES = verbs.RULES | nouns.RULES | adverbs.RULES | clauses.RULES


def count_features(text: str, tokens: Sequence[Token]) -> tuple[Vector, int]:
    """The count of each feature, in the order of `FEATURES`, and the number of words.

    Both add up over sentences. So word length is given as the number of letters, and the variety
    of words, which belongs to the whole text, as 0.
    """
    parse = Parse(text, tokens)
    counts = np.zeros(len(FEATURES))
    for name, rule in _RULES.items():
        counts[INDEX[name]] = len(list(rule(parse)))
    counts[INDEX[WORD_LENGTH]] = letters(parse)
    return counts, sum(not word.is_clitic for word in parse.words)


def find_features(parse: Parse, earlier: Container[str]) -> dict[str, tuple[Span, ...]]:
    """Where each feature is. For variety, a word's first use; for word length, the long words.

    `earlier` holds the forms in the parts of the text before this one.
    """
    found = {name: list(rule(parse)) for name, rule in _RULES.items()}
    whole = [word for word in parse.words if not word.is_clitic]
    found[VARIETY] = list({w.form: w for w in reversed(whole) if w.form not in earlier}.values())
    found[WORD_LENGTH] = [word for word in whole if word.letters >= LONG_WORD]
    return {feature.name: _spans(found[feature.name]) for feature in FEATURES}


def letters(parse: Parse) -> int:
    return sum(word.letters for word in parse.words)


def _spans(matches: list[Word | tuple[Word, Word]]) -> tuple[Span, ...]:
    ends = ((m.start, m.end) if isinstance(m, Word) else (m[0].start, m[1].end) for m in matches)
    return tuple(Span(*pair) for pair in sorted(ends))
