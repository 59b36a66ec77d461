"""RoBERTa, asked for the tokens that are masked in the second of two copies of a passage."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from ownhand.models.bert import Bert
from ownhand.models.device import Device
from ownhand.models.loading import loading
from ownhand.models.vocabulary import Vocabulary


class MaskedModel(Bert):
    def __init__(self, folder: Path, device: Device, dtype: torch.dtype | None = None) -> None:
        # Not in 8 bits: the mechanism draws by whole logits, which that moves by a quarter.
        super().__init__(folder, device, dtype or device.batch_dtype)
        with loading(folder):
            self.vocabulary = vocabulary = Vocabulary(folder)
            self._start, self._end, self._mask = map(vocabulary.special, ("<s>", "</s>", "<mask>"))
            # In full precision: in bfloat16, logits of this size would come in steps of an eighth.
            self._outputs = [
                self._tables[name][vocabulary.writable].to(self.device, torch.float32)
                for name in (self._table("word"), "lm_head.bias")
            ]

    @staticmethod
    def is_linear(name: str) -> bool:
        return ".layer." in name or name == "lm_head.dense.weight"

    def pair(self, tokens: Sequence[int], masked: Sequence[int]) -> list[int]:
        copy = [self._mask if at in masked else token for at, token in enumerate(tokens)]
        return [self._start, *tokens, self._end, self._end, *copy, self._end]

    @torch.inference_mode()
    def logits(self, tokens: Sequence[int], groups: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """[positions, writable tokens], in one batch. The positions of a group, which are in
        rising order, are masked together.
        """
        rows = [self.pair(tokens, group) for group in groups]
        states = self.encode(rows)[torch.tensor(rows).flatten() == self._mask]
        states = functional.gelu(self.linear("lm_head.dense", states, {}))
        logits = functional.linear(self._norm("lm_head.layer_norm", states), *self._outputs)
        return np.asarray(logits.cpu())
