"""A language model's scores for the two endings of a story, cached because they are slow."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from ownhand.models.catalogue import lookup, require
from ownhand.models.device import choose_device
from ownhand.models.language_model import LanguageModel
from ownhand.style.register.counting import Vector


class EndingScorer:
    """With the model that makes suggestions. `cache` is JSON Lines, and holds no text."""

    def __init__(self, cache: Path) -> None:
        self._cache, self._entry = cache, lookup("suggest")
        lines = cache.read_text(encoding="utf-8").splitlines() if cache.exists() else []
        self._known = dict(json.loads(line) for line in lines if line.endswith("]]]"))

    def scores(self, prefix: str, endings: Sequence[str]) -> Vector:
        """[endings, 2]: log p(ending | prefix) and log p(ending)."""
        key = hashlib.sha256(json.dumps([self._entry.title, prefix, endings]).encode()).hexdigest()
        if key not in self._known:
            self._known[key] = self._compute(prefix, endings)
            with self._cache.open("a", encoding="utf-8") as lines:
                lines.write(json.dumps([key, self._known[key]]) + "\n")
        return np.array(self._known[key])

    @cached_property
    def _model(self) -> LanguageModel:
        return LanguageModel(require(self._entry), choose_device())

    def _compute(self, prefix: str, endings: Sequence[str]) -> list[tuple[float, float]]:
        model = self._model
        story = [model.start, *model.encode(prefix)]
        return [
            (
                log_likelihood(model, story, model.encode(f" {ending}")),
                log_likelihood(model, [model.start], model.encode(ending)),
            )
            for ending in endings
        ]


def log_likelihood(model: LanguageModel, stem: Sequence[int], ending: Sequence[int]) -> float:
    tokens, network = [*stem, *ending[:-1]], model.network
    seen = torch.ones(len(tokens), len(tokens), dtype=torch.bool).tril()
    logits = network.read(network.new_cache(len(tokens)), tokens, seen, len(ending))
    return float(logits.log_softmax(1)[range(len(ending)), list(ending)].sum())
