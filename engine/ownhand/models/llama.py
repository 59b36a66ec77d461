"""Llama's forward pass (Touvron et al. 2023), which SmolLM2, Mistral and Qwen2 share."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from ownhand.models.device import Device
from ownhand.models.network import Network

_ARCHITECTURES = ("LlamaForCausalLM", "MistralForCausalLM", "Qwen2ForCausalLM")
_TABLE = "model.embed_tokens.weight"


class Llama(Network):
    """It has no state, so two threads may read at once, each into a cache of its own."""

    def __init__(self, folder: Path, device: Device, dtype: torch.dtype | None = None) -> None:
        super().__init__(folder, device, dtype if device.is_cpu else device.dtype)
        config = self.config
        self.longest: int = config.get("sliding_window") or config["max_position_embeddings"]
        """The most tokens that may attend to each other."""
        self._heads: int = config["num_attention_heads"]
        self._shared: int = config.get("num_key_value_heads") or self._heads
        self._size: int = config.get("head_dim") or config["hidden_size"] // self._heads
        theta = (config.get("rope_parameters") or config).get("rope_theta", 10_000)
        self._speeds = theta ** -(torch.arange(0, self._size, 2, device=self.device) / self._size)

    @staticmethod
    def is_linear(name: str) -> bool:
        return name != _TABLE

    def new_cache(self, room: int) -> Tensor:
        """[layers, keys and values, shared heads, tokens, head size]"""
        shape = (self.config["num_hidden_layers"], 2, self._shared, room, self._size)
        return torch.empty(shape, dtype=self.dtype, device=self.device)

    @torch.inference_mode()
    def read(self, cache: Tensor, tokens: Sequence[int], seen: Tensor, last: int) -> Tensor:
        """[last, vocabulary]: the logits after each of the last tokens.

        `seen` is [tokens, places in the cache]: what each attends to. They take its last places.
        """
        states, seen = self.embed(_TABLE, [tokens]), seen.to(self.device)
        angles = (seen.sum(1, keepdim=True) - 1) * self._speeds
        turns = angles.cos().repeat(1, 2), torch.cat([-angles.sin(), angles.sin()], 1)
        # The heads that share their keys are read as further rows of one head.
        bias = seen.to(self.dtype).log().repeat(self._heads // self._shared, 1)
        for number, cached in enumerate(cache[..., : seen.shape[1], :]):
            layer = f"model.layers.{number}"
            inputs = self._norm(f"{layer}.input_layernorm", states)
            states += self._attention(f"{layer}.self_attn", inputs, cached, turns, bias)
            inputs = self._norm(f"{layer}.post_attention_layernorm", states)
            gate, up = self.linears([f"{layer}.mlp.gate_proj", f"{layer}.mlp.up_proj"], inputs, {})
            states += self.linear(f"{layer}.mlp.down_proj", functional.silu(gate).mul_(up), {})
        return self.linear("lm_head", self._norm("model.norm", states[-last:]), {}).float()

    def _attention(
        self, layer: str, inputs: Tensor, cached: Tensor, turns: tuple[Tensor, Tensor], bias: Tensor
    ) -> Tensor:
        count, size, heads = len(inputs), self._size, self._heads
        packed = torch.cat(self.linears([f"{layer}.{part}_proj" for part in "qkv"], inputs, {}), 1)
        rows = packed.view(count, -1, size).transpose(0, 1)  # Queries, then keys, then values.
        turned = rows[: heads + self._shared]
        torch.addcmul(turned * turns[0], turned.roll(size // 2, 2), turns[1], out=turned)
        cached[:, :, -count:] = rows[heads:].unflatten(0, (2, -1))
        queries = rows[:heads].reshape(1, self._shared, -1, size)
        mixed = functional.scaled_dot_product_attention(queries, cached[:1], cached[1:], bias)
        mixed = mixed.reshape(heads, count, size).transpose(0, 1).flatten(1)
        return self.linear(f"{layer}.o_proj", mixed, {})

    def _norm(self, name: str, states: Tensor) -> Tensor:
        scale = self._tables[f"{name}.weight"].float()
        return functional.rms_norm(states, [len(scale)], scale, self.config["rms_norm_eps"])

    def _read(self, file: Path) -> None:
        rope = self.config.get("rope_scaling") or self.config.get("rope_parameters") or {}
        if self.config["architectures"][0] not in _ARCHITECTURES:
            raise ValueError("it is not a Llama, Mistral or Qwen2 model")
        if rope.get("rope_type", rope.get("type", "default")) != "default":
            raise ValueError("it scales its positions, which Ownhand does not")
        for shard in file.parent.glob("*.safetensors"):
            # First, since rounding so large a matrix takes much memory for a moment.
            if self.config.get("tie_word_embeddings") and _TABLE in load_file(shard):
                self._keep("lm_head", load_file(shard)[_TABLE])
            super()._read(shard)
