"""Plain transformers, on any device, for a model that is not a plain Llama."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers.cache_utils import StaticLayer

from ownhand.models.causal.network import AttentionMask, positions
from ownhand.models.device import Device
from ownhand.models.loading import load_pretrained

_FULL, _SLIDING = "full_attention", "sliding_attention"


class TorchNetwork:
    is_reentrant = False

    def __init__(self, folder: Path, device: Device, room: int) -> None:
        # Gemma overflows in float16.
        self._dtype = device.dtype if device.is_cpu else device.batch_dtype
        self._target, self._room = device.target, room
        model = load_pretrained("AutoModelForCausalLM", folder, dtype=self._dtype)
        self._model = model.to(self._target).eval()
        self._window: int | None = getattr(model.config, "sliding_window", None)
        # Gemma names the kind of each layer. Mistral does not, and has its window in all of them.
        kinds = getattr(model.config, "layer_types", None) or [_SLIDING if self._window else _FULL]
        self._kinds = set(kinds)
        if unknown := self._kinds - {_FULL, _SLIDING}:
            raise ValueError(f"Ownhand cannot run layers of the kind {min(unknown)}")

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
        for layer in cache.layers:
            layer.cumulative_length.fill_(attention_mask.shape[1] - len(tokens))
        biases = {kind: self._bias(attention_mask, kind) for kind in self._kinds}
        output = self._model(
            torch.tensor([tokens], device=self._target),
            attention_mask=biases if len(biases) > 1 else next(iter(biases.values())),
            position_ids=torch.from_numpy(positions(attention_mask)).to(self._target),
            logits_to_keep=last,
            cache=cache,
        )
        logits: torch.Tensor = output.logits[0]
        return logits

    def _bias(self, attention_mask: AttentionMask, kind: str) -> torch.Tensor:
        """transformers takes a mask of four dimensions as it is, and applies no window to it."""
        seen = torch.from_numpy(attention_mask)
        if kind == _SLIDING and self._window:
            # Counted among the tokens that it sees, since other branches lie between them.
            seen = seen & (seen.flip(1).cumsum(1).flip(1) <= self._window)
        bias = torch.full((len(seen), self._room), torch.finfo(self._dtype).min, dtype=self._dtype)
        bias[:, : seen.shape[1]].masked_fill_(seen, 0)
        return bias[None, None].to(self._target)
