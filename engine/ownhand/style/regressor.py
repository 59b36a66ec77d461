"""The future regressor of StyleMC, section 3.1: p(f(x) = c | x_1:i).

From a prefix it gives the mean of the finished text's style vector. Only training uses the
variance. It reads text, not tokens, so it can guide any language model.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import regex
from safetensors.numpy import load_file
from scipy import sparse

from ownhand.style.features import Floats
from ownhand.style.panel import BUNDLED
from ownhand.style.prefix_grams import as_read, open_grams
from ownhand.style.scorers import scorer_file, vocabulary_of

Question: TypeAlias = tuple[str, Sequence[str]]
"""A prefix, and what might be added to it."""

PRIOR_GRAMS = 60
"""Added to a prefix's number of n-grams, so that its first words do not count for everything."""
_READ_CHARACTERS = 160
# An addition can change the last word, and no n-gram reaches back further than the one before it.
_TAIL = regex.compile(r"(?r)(?:\S+\s+){0,2}\S*\Z")


class Regressor:
    """On the CPU on any device: a step is less work than a call to a GPU."""

    def __init__(self, folder: Path = BUNDLED) -> None:
        arrays = load_file(scorer_file(folder, "regressor"))
        self._vocabulary = vocabulary_of(arrays)
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}

    def agreements(self, questions: Sequence[Question], vector: Floats) -> list[Floats]:
        """The part of a log-likelihood that depends on the writer, with all variances at one.

        The rest favours the same words whoever writes, which only costs fluency.
        """
        sums, rows = self._candidates(questions)
        found = self._means(sums) @ (vector * np.float32(np.sqrt(len(vector))))
        return [found[own] for own in rows]

    def _candidates(self, questions: Sequence[Question]) -> tuple[Floats, list[list[int]]]:
        """A sum for each candidate that reads differently, and each question's rows among them."""
        prefixes, tails, rows = [], [], []
        distinct: dict[tuple[int, str], int] = {}
        for number, (prefix, additions) in enumerate(questions):
            if len(prefix) > _READ_CHARACTERS:
                prefix = prefix[-_READ_CHARACTERS:].split(" ", 1)[-1]
            found = _TAIL.search(prefix)
            tail = found[0] if found else prefix
            prefixes.append(as_read(prefix))
            tails.append(read := as_read(tail))
            # Most content words read alike.
            reads = (
                read + _new_word(added) if read and added[:1] == " " else as_read(tail + added)
                for added in additions
            )
            rows.append([distinct.setdefault((number, read), len(distinct)) for read in reads])
        sums = self._sums([*tails, *(read for _, read in distinct)])
        earlier = self._sums(prefixes) - sums[: len(tails)]
        return earlier[[number for number, _ in distinct]] + sums[len(tails) :], rows

    def _sums(self, reads: Sequence[str]) -> Floats:
        """[reads, width + 1]: the sum of the n-grams' embeddings, and then their number."""
        grams, embedding = open_grams(reads, self._vocabulary), self._weights["embedding"]
        starts = np.searchsorted(grams.texts, np.arange(len(reads) + 1))
        entries = np.ones(len(grams.columns), np.float32), grams.columns, starts
        sums = sparse.csr_array(entries, shape=(len(reads), len(embedding))) @ embedding
        return np.column_stack([sums, np.diff(starts).astype(np.float32)])

    def _means(self, sums: Floats) -> Floats:
        """[sums, width], of a vector scaled to a mean square of one."""
        weights, grams = self._weights, sums[:, -1:] + PRIOR_GRAMS
        summary = sums[:, :-1] / np.sqrt(grams)
        inputs = np.hstack([summary, np.log(grams / PRIOR_GRAMS)])
        hidden = np.tanh(inputs @ weights["hidden.weight"].T + weights["hidden.bias"])
        shift, _ = np.hsplit(hidden @ weights["heads.weight"].T + weights["heads.bias"], 2)
        return np.asarray(weights["gain"] * summary + shift)


@lru_cache(maxsize=1)
def bundled_regressor() -> Regressor:
    return Regressor()


@lru_cache(maxsize=8192)
def _new_word(piece: str) -> str:
    return piece[: len(piece) - len(piece.lstrip())] + as_read(piece)
