"""What each scorer sees of a passage, and the counting of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy import sparse

from ownhand.models.parser import Parser
from ownhand.style.features import (
    Hashes,
    character_grams,
    masked,
    normalized,
    token_grams,
    tokens,
)
from ownhand.text.language import everyday_words
from ownhand.text.sentences import passages
from ownhand.text.tokens import Token

Counts: TypeAlias = sparse.csr_array
"""[texts, features]: in how many of a text's passages each feature occurs."""


@dataclass(frozen=True)
class Passage:
    text: str
    tags: tuple[str, ...] = ()

    @cached_property
    def normalized(self) -> str:
        return normalized(self.text.strip(" "))

    @cached_property
    def masked(self) -> str:
        return masked(self.normalized, everyday_words())

    @cached_property
    def masked_grams(self) -> Hashes:
        return token_grams(tokens(self.masked), (1, 2))


def split(text: str, parse: Sequence[Token] = ()) -> list[Passage]:
    found, position = [], 0
    for span in passages(text):
        first = position
        while position < len(parse) and parse[position].start < span.end:
            position += 1
        found.append(Passage(span.of(text), tuple(token.tag for token in parse[first:position])))
    return found


def split_all(texts: Sequence[str], parser: Parser | None = None) -> list[Passage]:
    parses = parser.parse_all(texts) if parser else [()] * len(texts)
    return [p for text, parse in zip(texts, parses, strict=True) for p in split(text, parse)]


View: TypeAlias = Callable[[Passage], Hashes]

VIEWS: Mapping[str, View] = {
    "encoder": lambda passage: np.concatenate(
        [character_grams(passage.masked, (1, 2, 3, 4)), passage.masked_grams]
    ),
    "characters": lambda passage: character_grams(passage.normalized, (1, 2, 3, 4)),
    "function_words": lambda passage: passage.masked_grams,
    "grammar": lambda passage: token_grams(passage.tags, (1, 2, 3)),
    "phrases": lambda passage: token_grams(tokens(passage.normalized), (1, 2)),
}


def count(view: View, vocabulary: Hashes, found: Iterable[Passage]) -> Counts:
    """One row for each passage. `vocabulary` is sorted.

    A feature counts once in a passage: what recurs across passages is a habit, and what recurs
    within one is mostly its subject.
    """
    rows = []
    for passage in found:
        hashes = np.unique(view(passage))
        columns = np.searchsorted(vocabulary, hashes).clip(max=len(vocabulary) - 1)
        rows.append(columns[vocabulary[columns] == hashes].astype(np.int32))
    return _rows(rows, len(vocabulary))


def pool(counts: Counts, groups: Sequence[Iterable[int]]) -> Counts:
    """Add up the rows of each group."""
    return _rows([np.fromiter(group, np.int32) for group in groups], counts.shape[0]) @ counts


def _rows(rows: Sequence[np.typing.NDArray[np.int32]], width: int) -> Counts:
    columns = np.concatenate(rows) if rows else np.zeros(0, np.int32)
    offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, offsets), shape=(len(rows), width)
    )


def unit_rows(counts: Counts, weights: np.typing.NDArray[np.float32] | None = None) -> Counts:
    """Damp, weight and scale each row to length one."""
    rows = counts.copy()
    rows.data **= np.float32(0.75)
    if weights is not None:
        rows.data *= weights[rows.indices]
    squares = sparse.csr_array((rows.data**2, rows.indices, rows.indptr), shape=rows.shape)
    lengths = np.sqrt(squares.sum(axis=1)).clip(min=1e-9)
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows
