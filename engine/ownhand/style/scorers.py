"""What the panel asks of a scorer, the bundled scorers, and the files that hold them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np
from safetensors.numpy import load_file
from scipy import sparse

from ownhand.style.cohort import Cohort, Vectors
from ownhand.style.features import Floats
from ownhand.style.views import VIEWS, Counts, Passage, Vocabulary, count, unit_rows

Arrays = Mapping[str, np.typing.NDArray[np.generic]]


class Scorer(Protocol):
    """One view of style. Its rows add up, so a text's row is the sum of its passages' rows."""

    def count(self, passages: Sequence[Passage]) -> Counts:
        """One row of whole numbers, none negative, for each passage."""

    def profiles(self, counts: Counts) -> Floats:
        """A unit vector for each row."""

    def scores(self, counts: Counts, profiles: Floats) -> Floats:
        """[rows, profiles]: z-scores, so that strangers' texts have mean 0 and deviation 1."""


@dataclass(frozen=True)
class NgramScorer:
    """A bundled scorer: counts of n-grams, weighted or put through the style encoder."""

    name: str
    vocabulary: Vocabulary
    embed: Callable[[Counts], Vectors]
    cohort: Cohort

    def count(self, passages: Sequence[Passage]) -> Counts:
        return count(VIEWS[self.name], self.vocabulary, passages)

    def profiles(self, counts: Counts) -> Floats:
        return dense(self.embed(counts))

    def scores(self, counts: Counts, profiles: Floats) -> Floats:
        return self.cohort.scores(self.embed(counts), profiles)


def dense(vectors: Vectors) -> Floats:
    rows: Floats = (
        vectors if isinstance(vectors, np.ndarray) else sparse.csr_array(vectors).toarray()
    )
    return rows


def scorer_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.safetensors"


def vocabulary_of(arrays: Arrays) -> Vocabulary:
    hashes = arrays["vocabulary"].astype(np.int64)
    return Vocabulary(hashes, len(arrays.get("weights", hashes)) - len(hashes))


def embedder(arrays: Arrays) -> Callable[[Counts], Vectors]:
    """The style encoder, a bag of n-grams, if `arrays` hold it; else a weighting of the counts."""
    if "embedding" not in arrays:
        return partial(unit_rows, weights=arrays["weights"].astype(np.float32))
    embedding, offset = (arrays[name].astype(np.float32) for name in ("embedding", "offset"))
    return lambda counts: unit(unit_rows(counts) @ embedding + offset)


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return np.asarray(vectors / lengths, np.float32)


def load_scorer(folder: Path, name: str) -> NgramScorer:
    arrays = load_file(scorer_file(folder, name))
    cohort = Cohort(*(arrays[part].astype(np.float32) for part in ("centres", "axes", "residual")))
    return NgramScorer(name, vocabulary_of(arrays), embedder(arrays), cohort)
