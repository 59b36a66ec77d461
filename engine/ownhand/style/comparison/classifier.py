"""Logistic regression over the grams of passages."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ownhand.style.comparison.grams import Gram, ParsedPassage
from ownhand.style.register.counting import Vector

Mask: TypeAlias = NDArray[np.bool_]

_FEWEST_PASSAGES = 2
# Chosen by cross-validation on story cloze's validation set.
_INVERSE_PENALTY = 0.02


@dataclass(frozen=True)
class Classifier:
    weights: Mapping[Gram, float] = field(repr=False)
    bias: float

    def score(self, passage: ParsedPassage) -> float:
        """Above 0 for the first set, and below it for the second."""
        pairs = passage.counts.items()
        return self.bias + sum(count * self.weights.get(gram, 0.0) for gram, count in pairs)


class Table:
    """The counts of some passages, from which classifiers learn."""

    def __init__(self, first: Sequence[ParsedPassage], second: Sequence[ParsedPassage]) -> None:
        self.passages = [*first, *second]
        self.is_first: Mask = np.arange(len(self.passages)) < len(first)
        seen = Counter(gram for passage in self.passages for gram in passage.counts)
        self.grams = [gram for gram, number in seen.items() if number >= _FEWEST_PASSAGES]
        columns = {gram: column for column, gram in enumerate(self.grams)}
        cells = [
            (count, row, columns[gram])
            for row, passage in enumerate(self.passages)
            for gram, count in passage.counts.items()
            if gram in columns
        ]
        counts, *places = np.array(cells).T
        shape = len(self.passages), len(self.grams)
        self.counts = sparse.csr_array((counts, np.array(places, np.int32)), shape=shape)

    def classifier(self) -> Classifier:
        weights, bias = self._fit(np.ones(len(self.passages), np.bool_))
        return Classifier(dict(zip(self.grams, weights.tolist(), strict=True)), bias)

    def held_out_scores(self, is_held: Mask) -> Vector:
        """Of those passages, by a classifier that learned from the others alone."""
        weights, bias = self._fit(~is_held)
        scores: Vector = self.counts[is_held] @ weights + bias
        return scores

    def _fit(self, is_used: Mask) -> tuple[Vector, float]:
        from sklearn.linear_model import LogisticRegression

        counts = self.counts[is_used]
        is_kept = (counts > 0).sum(axis=0) >= _FEWEST_PASSAGES
        # As in the paper, each feature runs from 0 to 1.
        scales = is_kept / counts.max(axis=0).toarray().clip(min=1)
        model = LogisticRegression(C=_INVERSE_PENALTY, class_weight="balanced", max_iter=500)
        model.fit(counts.multiply(scales).tocsr(), self.is_first[is_used])
        return model.coef_[0] * scales, float(model.intercept_[0])
