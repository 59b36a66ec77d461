"""The GPU's path: a Llama network in few kernels, whose passes have fixed shapes and addresses.

A small model spends its time launching kernels, so on CUDA each shape is recorded and replayed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from ownhand.models.causal.graph import head_size, rotation_angles, shared_heads
from ownhand.models.causal.network import AttentionMask, positions
from ownhand.models.causal.recording import Recorder
from ownhand.models.device import Device

# Padding is written after the room. Fused attention wants a multiple of this.
_SPARE = 16


@dataclass(frozen=True)
class _Layer:
    first_scale: Tensor
    attention_in: Tensor
    attention_out: Tensor
    second_scale: Tensor
    mlp_in: Tensor
    mlp_out: Tensor


@dataclass(frozen=True)
class _Pass:
    numbers: Tensor
    """[3, width]: the tokens, their positions, and their places in the cache."""
    attention_mask: Tensor
    run: Callable[[], Tensor]


class LlamaNetwork:
    """Passes work on one copy of the keys and values, into which each cache is brought in turn."""

    is_reentrant = False

    def __init__(self, folder: Path, config: Mapping[str, Any], device: Device, room: int) -> None:
        files = folder.glob("*.safetensors")
        weights = {name: tensor for file in files for name, tensor in load_file(file).items()}

        def take(prefix: str, *names: str) -> Tensor:
            joined = torch.cat([weights[f"{prefix}{name}.weight"] for name in names])
            return joined.to(device.target, device.dtype)

        self._device, self._room = device, room
        self._layers = [
            _layer(partial(take, f"model.layers.{number}."))
            for number in range(config["num_hidden_layers"])
        ]
        self._embedding, self._scale = take("model.", "embed_tokens"), take("model.", "norm")
        self._head = self._embedding if config.get("tie_word_embeddings") else take("", "lm_head")
        self._heads, self._shared = config["num_attention_heads"], shared_heads(config)
        self._size, self._epsilon = head_size(config), config["rms_norm_eps"]
        angles = rotation_angles(config, room)
        turns = [angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], 1)]
        self._turns = torch.stack(turns).to(device.target, device.dtype)
        self._states = self.new_cache()
        self._present: Tensor | None = None
        self._recorder, self._passes = Recorder(device), dict[int, _Pass]()

    @torch.inference_mode()
    def new_cache(self) -> Tensor:
        """[layers, keys and values, shared heads, room, head size]"""
        shape = (len(self._layers), 2, self._shared, self._room + _SPARE, self._size)
        return self._embedding.new_zeros(shape)

    @torch.inference_mode()
    def copy(self, cache: Tensor, length: int) -> Tensor:
        return cache.clone()

    @torch.inference_mode()
    def read(
        self, cache: Tensor, tokens: Sequence[int], attention_mask: AttentionMask, last: int
    ) -> Tensor:
        count, end = attention_mask.shape
        start, width = end - count, 1 << (count - 1).bit_length()
        if width not in self._passes:
            self._passes[width] = self._new_pass(width)
        step = self._passes[width]
        numbers, seen = self._padding(width)
        numbers[:, :count] = tokens, positions(attention_mask)[0], range(start, end)
        seen[:count, :end], seen[:count, self._room] = attention_mask, False
        self._device.send(numbers, step.numbers)
        self._device.send(seen, step.attention_mask)
        if cache is not self._present:
            self._states[..., :start, :], self._present = cache[..., :start, :], cache
        hidden = step.run()
        cache[..., start:end, :] = self._states[..., start:end, :]
        return functional.linear(hidden[count - last : count], self._head)

    def _new_pass(self, width: int) -> _Pass:
        numbers, attention_mask = (
            torch.tensor(a, device=self._device.target) for a in self._padding(width)
        )
        run = self._recorder.recorded(partial(self._forward, numbers, attention_mask))
        return _Pass(numbers, attention_mask, run)

    def _padding(self, width: int) -> tuple[Any, AttentionMask]:
        """Tokens that write to a spare place, and see nothing else."""
        numbers = np.zeros((3, width), np.int64)
        attention_mask = np.zeros((width, self._room + _SPARE), np.bool_)
        numbers[2], attention_mask[:, self._room] = self._room, True
        return numbers, attention_mask

    def _forward(self, numbers: Tensor, attention_mask: Tensor) -> Tensor:
        """[width, hidden size]"""
        tokens, turned_by, places = numbers
        hidden, turns = self._embedding[tokens], self._turns[:, turned_by]
        bias = hidden.new_zeros(attention_mask.shape).masked_fill_(~attention_mask, -torch.inf)
        # The heads that share their keys are read as further rows of one head.
        bias = bias.repeat(self._heads // self._shared, 1)
        for layer, states in zip(self._layers, self._states, strict=True):
            packed = functional.linear(self._normal(hidden, layer.first_scale), layer.attention_in)
            hidden.addmm_(self._attend(packed, turns, states, places, bias), layer.attention_out.T)
            both = functional.linear(self._normal(hidden, layer.second_scale), layer.mlp_in)
            gate, values = both.chunk(2, 1)
            hidden.addmm_(functional.silu(gate) * values, layer.mlp_out.T)
        return self._normal(hidden, self._scale)

    def _attend(
        self, packed: Tensor, turns: Tensor, states: Tensor, places: Tensor, bias: Tensor
    ) -> Tensor:
        width, size, heads = len(packed), self._size, self._heads
        rows = packed.view(width, -1, size).transpose(0, 1)  # [queries, keys, values; width, size]
        turned = rows[: heads + self._shared]
        torch.addcmul(turned * turns[0], turned.roll(size // 2, 2), turns[1], out=turned)
        states.index_copy_(2, places, rows[heads:].unflatten(0, (2, -1)))
        queries = rows[:heads].reshape(1, self._shared, -1, size)
        found = functional.scaled_dot_product_attention(queries, states[:1], states[1:], bias)
        return found.reshape(heads, width, size).transpose(0, 1).reshape(width, -1)

    def _normal(self, hidden: Tensor, scale: Tensor) -> Tensor:
        return functional.rms_norm(hidden, list(scale.shape), scale, self._epsilon)


def _layer(take: Callable[..., Tensor]) -> _Layer:
    return _Layer(
        take("input_layernorm"),
        take(*(f"self_attn.{part}_proj" for part in "qkv")),
        take("self_attn.o_proj"),
        take("post_attention_layernorm"),
        take("mlp.gate_proj", "mlp.up_proj"),
        take("mlp.down_proj"),
    )
