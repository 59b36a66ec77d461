"""A small recurrent network that says, for each word, what it tells about the writer."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
import regex
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ownhand.privacy.leaks.clue import listed
from ownhand.text.lexicon import FOLDER, GIVEN, LARGE_PLACE, entry

Floats: TypeAlias = NDArray[np.float32]

WEIGHTS_FILE, VECTORS_FILE = FOLDER / "tagger.safetensors", FOLDER / "vectors.safetensors"
KINDS = ("", "age", "role", "tenure", "health", "family", "situation")
TOKEN = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:'\p{L}++)*+|\d++|(\S)\1*+")
BUCKETS, SIGNS = 4096, 6
"""A word has up to `SIGNS` signs, each hashed to a bucket. Bucket 0 is no sign."""

_COMMON = 300
_ENDINGS = ("'s", "s", "es", "ed", "d", "ing", "ly", "ness")


@dataclass(frozen=True)
class Vectors:
    """What words mean, so that a job or an illness that no example has is like one that does."""

    hashes: NDArray[np.uint32]
    """Sorted. The first row is for unknown words, and is zero."""
    rows: NDArray[np.int8]

    def place(self, word: str) -> int:
        stems = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
        for form in (word, *stems, *(f"{stem}e" for stem in stems)):
            wanted = np.uint32(word_hash(form))
            place = min(int(self.hashes.searchsorted(wanted)), len(self.hashes) - 1)
            if self.hashes[place] == wanted:
                return place
        return 0


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode("utf-8", "surrogatepass"))


def signs(word: str) -> list[int]:
    """The buckets of a lower-case token. A rare word is known by its ending and its lists."""
    if word.isdecimal():
        found = [f"digits {min(len(word), 5)}", f"number {min(len(word), 5)} {word[0]}"]
    elif not word[0].isalpha():
        found = [f"mark {word[0]}"]
    else:
        known, stem = entry(word), word.removesuffix("'s").removesuffix("s")
        is_common = known.authors >= _COMMON or word in listed("small_words")
        found = [f"word {word.replace(chr(39), '')}" if is_common else f"ending {word[-3:]}"]
        found.append(f"end {word[-2:]}")
        if not known.is_ordinary:
            found.append(f"name {known.has(GIVEN)} {known.has(LARGE_PLACE)}")
        found += [name for name in sorted(listed("tagger_lists")) if {word, stem} & listed(name)]
    buckets = [1 + word_hash(sign) % (BUCKETS - 1) for sign in found[:SIGNS]]
    return buckets + [0] * (SIGNS - len(buckets))


def chances(words: Sequence[str]) -> Floats:
    """For each lower-case token of a sentence, the probability of each of `KINDS`.

    Every weight has one slice for each of several networks, whose answers are averaged.
    """
    weights = _weights()
    inputs = np.stack([_embedded(word) for word in words], axis=1)
    forward, backward = _read(inputs, "forward"), _read(inputs[:, ::-1], "backward")[:, ::-1]
    scores = np.concatenate([forward, backward, inputs], axis=2) @ weights["out"]
    scores += weights["out_bias"]
    odds = np.exp(scores - scores.max(axis=2, keepdims=True))
    mean: Floats = (odds / odds.sum(axis=2, keepdims=True)).mean(axis=0)
    return mean


def _read(inputs: Floats, way: str) -> Floats:
    """A gated recurrent unit, with its gates in the order that torch has them."""
    weights = _weights()
    recurrent, bias = weights[f"{way}_state"], weights[f"{way}_state_bias"]
    size = recurrent.shape[1]
    fed = inputs @ weights[f"{way}_input"] + weights[f"{way}_input_bias"]
    state, states = np.zeros((len(inputs), 1, size), np.float32), []
    for step in range(inputs.shape[1]):
        new, old = fed[:, step : step + 1], state @ recurrent + bias
        gates = 0.5 + 0.5 * np.tanh(0.5 * (new[..., : 2 * size] + old[..., : 2 * size]))
        candidate = np.tanh(new[..., 2 * size :] + gates[..., :size] * old[..., 2 * size :])
        state = candidate + gates[..., size:] * (state - candidate)
        states.append(state)
    return np.concatenate(states, axis=1)


@lru_cache(maxsize=4096)
def _embedded(word: str) -> Floats:
    weights, known = _weights(), vectors()
    meaning = known.rows[known.place(word)].astype(np.float32) @ weights["meaning"]
    embedded: Floats = meaning + weights["signs"][:, signs(word)].sum(axis=1)
    return embedded


@cache
def vectors() -> Vectors:
    arrays: dict[str, Any] = load_file(VECTORS_FILE)
    return Vectors(**arrays)


@cache
def _weights() -> Mapping[str, Floats]:
    return {name: array.astype(np.float32) for name, array in load_file(WEIGHTS_FILE).items()}
