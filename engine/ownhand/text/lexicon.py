"""What is known of a word: whether it is ordinary English, a name, or rare."""

import gzip
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from ownhand_resources import ROOT

FOLDER = ROOT / "privacy"
WORDS_FILE, PAIRS_FILE = "words.tsv.gz", "pairs.npy"
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}[\p{L}\p{M}]*+)*+")

DICTIONARY, PROPER, GIVEN, FAMILY, PLACE = "DPGFT"
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_MOST_CAPITALIZED, _RARE_BELOW = 35, 300


@dataclass(frozen=True, slots=True)
class Entry:
    marks: str = ""
    """The lists that hold it."""
    authors: int = 0
    """How many of the training authors use it; 0 if fewer than five."""
    capitalized: int = 0
    """The percentage of them who give it a capital inside a sentence."""

    @property
    def is_ordinary(self) -> bool:
        """It is commonly written in lower case, whatever else it may be."""
        if self.authors:
            return self.capitalized <= (70 if DICTIONARY in self.marks else _MOST_CAPITALIZED)
        return DICTIONARY in self.marks

    def has(self, marks: str) -> bool:
        return any(mark in self.marks for mark in marks)


def plain(word: str) -> str:
    return word.lower().replace("’", "'")


def entry(word: str) -> Entry:
    row = _rows().get(plain(word))
    if row is None:
        return Entry()
    marks, authors, capitalized = row.split("\t")
    return Entry(marks, int(authors), int(capitalized))


def is_rare(word: str) -> bool:
    """It is in the dictionary, so no slip or chat spelling, and few writers use it."""
    return entry(word).has(DICTIONARY) and entry(word).authors < _RARE_BELOW


def correction(word: str) -> str | None:
    """The commonest dictionary word that is one slip of the hand away from lower-case `word`."""
    return next((other for other in corrections(word) if entry(other).authors), None)


def corrections(word: str) -> list[str]:
    """All such words, the commonest first."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    near = {start + rest[1:] for start, rest in cuts}
    near |= {start + rest[1:2] + rest[:1] + rest[2:] for start, rest in cuts}
    near |= {s + letter + r[skip:] for s, r in cuts for letter in _LETTERS for skip in (0, 1)}
    known = [(entry(other), other) for other in (near - {word}) & _rows().keys()]
    usable = [(e.authors, other) for e, other in known if DICTIONARY in e.marks]
    return [other for _, other in sorted(usable, reverse=True)]


def pair_hash(first: str, second: str) -> int:
    return zlib.crc32(f"{first} {second}".encode("utf-8", "surrogatepass"))


def is_common_pair(first: str, second: str) -> bool:
    pairs, wanted = _pairs(), np.uint32(pair_hash(first, second))
    return bool(pairs[min(int(pairs.searchsorted(wanted)), len(pairs) - 1)] == wanted)


@cache
def _rows() -> Mapping[str, str]:
    lines = gzip.decompress((FOLDER / WORDS_FILE).read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)


@cache
def _pairs() -> NDArray[np.uint32]:
    pairs: NDArray[np.uint32] = np.load(FOLDER / PAIRS_FILE)
    return pairs
