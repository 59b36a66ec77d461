"""A T5 with no adapter, decoding a batch of prompts. The caller chooses every token."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ownhand.models.device import Device
from ownhand.models.loading import loading
from ownhand.models.network import Adapter, Layout
from ownhand.models.t5 import END, START, T5, Past
from ownhand.models.vocabulary import Vocabulary

Advance = Callable[[Mapping[int, int]], NDArray[np.float32]]
"""From the last token of each row that goes on, the logits of what follows: [rows, choices]."""


class ParaphraseModel(T5):
    """The first T5 models can be imported too: they have no gate, and no output layer."""

    start, end = START, END

    def __init__(self, folder: Path, device: Device, dtype: torch.dtype | None = None) -> None:
        super().__init__(folder, device, dtype or device.batch_dtype)
        with loading(folder):
            self.vocabulary, config = Vocabulary(folder), self.config
            config.setdefault("num_decoder_layers", config["num_layers"])
            config.setdefault("relative_attention_max_distance", 128)
            if config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True)):
                self._keep("lm_head", self._tables["shared.weight"] / config["d_model"] ** 0.5)
        self.choices = [END, *self.vocabulary.writable]
        """The token of each column of the logits."""

    @torch.inference_mode()
    def read(self, prompts: Sequence[Sequence[int]], longest: int) -> Advance:
        memory = self.encode([[*prompt, END] for prompt in prompts], {})
        past, places = Past(len(prompts) * longest, self.device), dict[int, int]()
        columns = torch.tensor(self.choices, device=self.device)

        @torch.inference_mode()
        def advance(last: Mapping[int, int]) -> NDArray[np.float32]:
            past.extend([places.get(row, 0) for row in last])
            places.update((row, place) for place, row in enumerate(last))
            layout = Layout.of([[int(row in last)] for row in range(len(prompts))], self.device)
            logits = self.decode([*last.values()], layout, memory, {}, past)
            return np.asarray(logits[:, columns].cpu())

        return advance

    def _feed_forward(self, layer: str, states: Tensor, adapter: Adapter) -> Tensor:
        if f"{layer}.DenseReluDense.wi" not in self.shapes:
            return super()._feed_forward(layer, states, adapter)
        inner = self.linear(
            f"{layer}.DenseReluDense.wi", self._norm(f"{layer}.layer_norm", states), {}
        )
        return self.linear(f"{layer}.DenseReluDense.wo", inner.relu(), {})
