"""The style encoder's n-grams for unfinished texts, each with the place where it ends."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ownhand.style import features
from ownhand.style.views import Vocabulary
from ownhand.text.language import everyday_words

Numbers: TypeAlias = NDArray[np.int64]

_CHARACTER_SIZES, _TOKEN_SIZES = (1, 2, 3, 4), (1, 2)
_PADDING = -1


class Grams(NamedTuple):
    """One entry for each known n-gram, text by text."""

    texts: Numbers
    columns: Numbers
    ends: Numbers


def as_read(text: str) -> str:
    return features.masked(features.normalized(text.lstrip()), everyday_words())


def open_grams(reads: Sequence[str], vocabulary: Vocabulary) -> Grams:
    """With the encoder's mark for a text's start, and without the one for its end."""
    matches = [features.token_matches(read) for read in reads]
    characters = _hashed(
        [[*map(ord, read)] for read in reads],
        [range(1, len(read) + 1) for read in reads],
        _CHARACTER_SIZES,
    )
    tokens = _hashed(
        [[features.token_code(match[0]) for match in own] for own in matches],
        [[match.end() for match in own] for own in matches],
        _TOKEN_SIZES,
    )
    hashes, ends = np.concatenate([characters, tokens], axis=2)
    is_real = ends != _PADDING
    texts, hashes, ends = is_real.nonzero()[0], hashes[is_real], ends[is_real]
    columns = np.searchsorted(vocabulary.hashes, hashes).clip(max=len(vocabulary.hashes) - 1)
    is_known = vocabulary.hashes[columns] == hashes
    return Grams(texts[is_known], columns[is_known], ends[is_known])


def _hashed(
    codes: Sequence[Sequence[int]], ends: Sequence[Sequence[int]], sizes: Sequence[int]
) -> Numbers:
    """[hash and end, texts, n-grams]"""
    table = np.full((2, len(codes), 1 + max(map(len, codes))), _PADDING, np.int64)
    table[:, :, 0] = [[features.START], [0]]
    for row, own in enumerate(codes):
        table[:, row, 1 : 1 + len(own)] = own, ends[row]
    places = np.hstack([table[1, :, size - 1 :] for size in sizes])
    return np.stack([features.grams(table[0].astype(np.uint64), sizes), places])
