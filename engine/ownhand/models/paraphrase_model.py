"""T5, decoding a batch of prompts one token at a time. The caller chooses every token."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils.rnn import pad_sequence

from ownhand.models.device import Device
from ownhand.models.loading import load_for_batches, loading
from ownhand.models.vocabulary import Vocabulary


class ParaphraseModel:
    def __init__(self, folder: Path, device: Device) -> None:
        with loading(folder):
            self.vocabulary = Vocabulary(folder)
            self.start, self.end = map(self.vocabulary.special, ("<pad>", "</s>"))
            # Fused attention is slower than the plain kind for one token at a time.
            self._network = load_for_batches("T5ForConditionalGeneration", folder, device, "eager")
        for layer in self._network.modules():
            # The same function as T5's own, in one kernel where that takes eight.
            if type(getattr(layer, "act", None)).__name__ == "NewGELUActivation":
                layer.act = torch.nn.GELU(approximate="tanh")
        self.choices = [self.end, *self.vocabulary.writable]
        """The token of each column of the logits."""
        self._columns = torch.tensor(self.choices, device=device.target)

    def read(self, prompts: Sequence[Sequence[int]]) -> "Decoding":
        rows = [torch.tensor([*prompt, self.end]) for prompt in prompts]
        inputs = pad_sequence(rows, batch_first=True, padding_value=self.start)
        inputs = inputs.to(self._columns.device)
        return Decoding(self._network, inputs, inputs != self.start, self._columns)


class Decoding:
    @torch.inference_mode()
    def __init__(
        self, network: Any, inputs: torch.Tensor, mask: torch.Tensor, columns: torch.Tensor
    ) -> None:
        from transformers import DynamicCache, EncoderDecoderCache

        self._network, self._mask, self._columns = network, mask, columns
        self._states = network.encoder(inputs, attention_mask=mask).last_hidden_state
        self._cache = EncoderDecoderCache(DynamicCache(), DynamicCache())

    @torch.inference_mode()
    def advance(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """[rows, choices]: the logits of what follows, once each row has its token appended."""
        output = self._network(
            encoder_outputs=(self._states,),
            attention_mask=self._mask,
            decoder_input_ids=torch.tensor(tokens, device=self._mask.device)[:, None],
            use_cache=True,
            cache=self._cache,
        )
        return np.asarray(output.logits[:, -1, self._columns].float().cpu())

    @torch.inference_mode()
    def keep(self, rows: Sequence[int]) -> None:
        kept = torch.tensor(rows, device=self._mask.device)
        self._states, self._mask = self._states[kept], self._mask[kept]
        self._cache.batch_select_indices(kept)
