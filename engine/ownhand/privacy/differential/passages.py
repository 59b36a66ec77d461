"""Prepares a text for a model: plain characters, in passages of about equal length."""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import regex

from ownhand.privacy.differential.terms import PASSAGE_TOKENS
from ownhand.text.edits import Span
from ownhand.text.sentences import sentences

# The models spell a curly quotation mark in parts, and may write only whole characters.
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_INVISIBLE = regex.compile(r"[^\P{C}\s]")


def single_line(text: str) -> str:
    """On one line: neither model was trained to write line breaks."""
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(visible.split()).translate(_STRAIGHT)


def cut(text: str, tokens: Sequence[Span]) -> list[slice]:
    """Passages of the tokens, ending with sentences where they can.

    How many there are depends on the number of tokens alone, because the output reveals it.
    """
    count = max(ceil(len(tokens) / PASSAGE_TOKENS), 1)
    size = len(tokens) / count
    sentence_ends = {sentence.end for sentence in sentences(text)}

    def best_cut(number: int) -> int:
        def fitness(at: int) -> tuple[bool, bool, bool, float]:
            end = tokens[at - 1].end
            is_gap = text[end : end + 1].isspace()
            is_pause = is_gap and not text[end - 1].isalnum()
            return end in sentence_ends, is_pause, is_gap, -abs(at - number * size)

        return max(range(ceil((number - 0.5) * size), ceil((number + 0.5) * size)), key=fitness)

    return [slice(*ends) for ends in pairwise([0, *map(best_cut, range(1, count)), len(tokens)])]
