"""Plain transformers, on any device, for a model that is not a plain Llama."""

import inspect
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.cache_utils import StaticLayer

from ownhand.models.causal.network import AttentionMask, positions
from ownhand.models.device import Device


class TorchNetwork:
    def __init__(self, folder: Path, device: Device, room: int) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        model = transformers.AutoModelForCausalLM.from_pretrained(
            folder,
            local_files_only=True,
            trust_remote_code=False,
            use_safetensors=True,
            dtype=device.dtype,
        )
        self._model, self._device, self._room = device.place(model), device, room
        # transformers is renaming this argument.
        is_renamed = "cache" in inspect.signature(model.forward).parameters
        self._cache_name = "cache" if is_renamed else "past_key_values"

    def new_cache(self) -> Any:
        # Whole layers even for a model with a sliding window, which could not be rewound.
        layers = range(self._model.config.num_hidden_layers)
        return transformers.Cache(layers=[StaticLayer(self._room) for _ in layers])

    def copy(self, cache: Any, length: int) -> Any:
        return deepcopy(cache)

    @torch.inference_mode()
    def read(
        self, cache: Any, tokens: Sequence[int], attention_mask: AttentionMask, last: int
    ) -> torch.Tensor:
        target, dtype = self._device.target, self._device.dtype
        for layer in cache.layers:
            layer.cumulative_length.fill_(attention_mask.shape[1] - len(tokens))
        bias = torch.full((len(tokens), self._room), torch.finfo(dtype).min, dtype=dtype)
        bias[:, : attention_mask.shape[1]].masked_fill_(torch.from_numpy(attention_mask), 0)
        output = self._model(
            torch.tensor([tokens], device=target),
            attention_mask=bias[None, None].to(target),
            position_ids=torch.from_numpy(positions(attention_mask)).to(target),
            logits_to_keep=last,
            **{self._cache_name: cache},
        )
        logits: torch.Tensor = output.logits[0]
        return logits
