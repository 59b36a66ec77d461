"""A published style encoder, such as LUAR, as a scorer of the panel."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy import sparse

from ownhand.models.device import Device
from ownhand.models.style_models import StyleModel, load_style_model
from ownhand.style.cohort import damped
from ownhand.style.features import Floats
from ownhand.style.scorers import unit
from ownhand.style.views import Counts, Passage
from ownhand.text.surrogates import without_surrogates
from ownhand_resources import table

_STEPS = 1000
"""A unit vector is rounded to whole numbers up to this, so that it is cached like any counts."""


class PublishedScorer:
    """The vector of a text is the mean of its passages' vectors.

    Raw cosines differ widely between models, so they are normalized against made-up strangers.
    """

    def __init__(self, folder: Path, device: Device) -> None:
        self._folder, self._device = folder, device

    def count(self, passages: Sequence[Passage]) -> Counts:
        """A vector's positive parts, its negative parts, and a 1 that counts the passage."""
        texts = [without_surrogates(passage.text.strip()) for passage in passages]
        vectors = self._model.passages(texts).reshape(len(texts), self._strangers.shape[2])
        whole = np.round(_STEPS * vectors)
        parts = [whole.clip(min=0), (-whole).clip(min=0), np.ones((len(texts), 1), np.float32)]
        return sparse.csr_array(np.hstack(parts))

    def profiles(self, counts: Counts) -> Floats:
        positive, negative = np.hsplit(counts.toarray()[:, :-1], 2)
        return unit(positive - negative)

    def scores(self, counts: Counts, profiles: Floats) -> Floats:
        # A longer text has a higher cosine with anyone, so it meets strangers of its own length.
        strangers = unit(self._strangers.cumsum(axis=1)) @ profiles.T
        sizes = counts.toarray()[:, -1].clip(1, strangers.shape[1]).astype(int) - 1
        mean, deviation = strangers.mean(axis=0)[sizes], strangers.std(axis=0)[sizes]
        return damped((self.profiles(counts) @ profiles.T - mean) / deviation.clip(min=1e-6))

    @cached_property
    def _model(self) -> StyleModel:
        return load_style_model(self._folder, self._device)

    @cached_property
    def _strangers(self) -> Floats:
        """[writers, passages, width]"""
        return np.stack([self._model.passages(texts) for texts in table("strangers").values()])
