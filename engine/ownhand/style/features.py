"""Views of a text, and their n-grams as hashes. Hashes let us ship statistics without text."""

import zlib
from collections.abc import Collection, Sequence
from typing import TypeAlias

import numpy as np
import regex
from numpy.typing import NDArray

from ownhand.text.identifiers import EMAIL, URL

Hashes: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]

HASH_BITS = 22
START, _END = 2, 3
"""The codes of the marks around a text."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_DIGITS = regex.compile(r"\d+")
_MENTION = regex.compile(r"(?<!\w)(@|u/)\w+")
_TOKEN = regex.compile(r"[\p{L}\p{M}]+(?:['’]\p{L}+)*|\d+|\s{2,}|\n|(\X)\1{0,3}")
_ENDING = regex.compile(r"(?<=...)(?:ing|ed|ly|s)$")


def normalized(text: str) -> str:
    """Links and mentions as the training corpora write them; line ends as LF."""
    text = URL.sub("<URL>", EMAIL.sub("<EMAIL>", text.replace("\r\n", "\n")))
    return _MENTION.sub(r"\1USER", text)


def masked(text: str, kept: Collection[str]) -> str:
    """Reduce each word outside `kept` to its case and ending, which removes most of the topic."""

    def mask(match: regex.Match[str]) -> str:
        word = match[0]
        if word.lower() in kept:
            return word
        shape = "§" if len(word) > 1 and word.isupper() else "¶" if word[0].isupper() else "¤"
        ending = _ENDING.search(word)
        return shape + ending[0] if ending else shape

    return _WORD.sub(mask, _DIGITS.sub("0", text))


def tokens(text: str) -> list[str]:
    """Words, runs of one mark, and any spacing other than a single space."""
    return [match[0] for match in token_matches(text)]


def token_matches(text: str) -> list[regex.Match[str]]:
    return [match for match in _TOKEN.finditer(text) if match[0] != " "]


def character_grams(text: str, sizes: Sequence[int]) -> Hashes:
    marked = chr(START) + text + chr(_END)
    points = np.frombuffer(marked.encode("utf-32-le", "surrogatepass"), np.uint32)
    return grams(points.astype(np.uint64), sizes)


def token_grams(items: Sequence[str], sizes: Sequence[int]) -> Hashes:
    return grams(np.array([START, *map(token_code, items), _END], np.uint64), sizes)


def token_code(item: str) -> int:
    # The high bit keeps tokens apart from characters.
    return zlib.crc32(item.encode("utf-8", "surrogatepass")) | 1 << 32


def grams(codes: NDArray[np.uint64], sizes: Sequence[int]) -> Hashes:
    """Along the last axis."""
    found = []
    rolling = np.ones(codes.shape[-1] + 1, np.uint64)
    for size in range(1, max(sizes) + 1):
        rolling = (rolling[..., :-1] + codes[..., size - 1 :]) * _MULTIPLIER
        rolling ^= rolling >> np.uint64(29)
        if size in sizes:
            found.append((rolling * _MULTIPLIER) >> np.uint64(64 - HASH_BITS))
    return np.concatenate(found, axis=-1).astype(np.int64)
