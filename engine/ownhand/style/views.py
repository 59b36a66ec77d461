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
        return normalized(self.text.strip())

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


@dataclass(frozen=True)
class Vocabulary:
    hashes: Hashes
    """Sorted. Each has a column of its own."""
    spare: int = 0
    """Further columns, shared by all other hashes; with none, those are ignored."""

    @property
    def width(self) -> int:
        return len(self.hashes) + self.spare

    def columns(self, hashes: Hashes) -> np.typing.NDArray[np.int32]:
        """Each column once, however often it is hit."""
        places = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        is_known = self.hashes[places] == hashes
        if self.spare:
            places = np.where(is_known, places, len(self.hashes) + hashes % self.spare)
        return np.unique(places if self.spare else places[is_known]).astype(np.int32)


def count(view: View, vocabulary: Vocabulary, found: Iterable[Passage]) -> Counts:
    """One row for each passage.

    A feature counts once in a passage: what recurs across passages is a habit, and what recurs
    within one is mostly its subject.
    """
    return _rows([vocabulary.columns(view(passage)) for passage in found], vocabulary.width)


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
