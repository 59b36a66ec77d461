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
    return [match[0] for match in _TOKEN.finditer(text) if match[0] != " "]


def character_grams(text: str, sizes: Sequence[int]) -> Hashes:
    points = np.frombuffer(f"\x02{text}\x03".encode("utf-32-le", "surrogatepass"), np.uint32)
    return _grams(points.astype(np.uint64), sizes)


def token_grams(items: Sequence[str], sizes: Sequence[int]) -> Hashes:
    # The high bit keeps tokens apart from characters.
    codes = [zlib.crc32(item.encode("utf-8", "surrogatepass")) | 1 << 32 for item in items]
    return _grams(np.array([2, *codes, 3], np.uint64), sizes)


def _grams(codes: NDArray[np.uint64], sizes: Sequence[int]) -> Hashes:
    found = []
    rolling = np.ones(len(codes) + 1, np.uint64)
    for size in range(1, max(sizes) + 1):
        rolling = (rolling[:-1] + codes[size - 1 :]) * _MULTIPLIER
        rolling ^= rolling >> np.uint64(29)
        if size in sizes:
            found.append((rolling * _MULTIPLIER) >> np.uint64(64 - HASH_BITS))
    return np.concatenate(found).astype(np.int64)
