"""A Llama network as an ONNX graph with 8-bit weights, built straight from its safetensors."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper
from torch import Tensor

_BLOCK = 64
_INT8_ARITHMETIC = 4
_RUNTIME = "com.microsoft"


def can_build(config: Mapping[str, Any]) -> bool:
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    return (
        config.get("architectures") == ["LlamaForCausalLM"]
        and config.get("hidden_act", "silu") == "silu"
        and rope.get("rope_type", rope.get("type", "default")) == "default"
        and not any(map(config.get, ("attention_bias", "mlp_bias", "quantization_config")))
        and not config["hidden_size"] % _BLOCK
        and not config["intermediate_size"] % _BLOCK
        and not head_size(config) % _BLOCK
    )


def head_size(config: Mapping[str, Any]) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def shared_heads(config: Mapping[str, Any]) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def rotation_angles(config: Mapping[str, Any], room: int) -> Tensor:
    """[positions, half of the head size]"""
    theta = (config.get("rope_parameters") or config).get("rope_theta", 10_000)
    size = head_size(config)
    return torch.outer(torch.arange(room), theta ** -(torch.arange(0, size, 2) / size))


class Graph:
    """The weights stay out of `model`, in `arrays`, so that they are never serialized."""

    def __init__(
        self, config: Mapping[str, Any], weight: Callable[[str], Tensor], room: int
    ) -> None:
        self._config, self._weight = config, weight
        self._nodes: list[Any] = []
        self.arrays: dict[str, NDArray[Any]] = {}
        self.caches: list[str] = []
        self._rotations = self._rotation_tables(room)
        residual = "embedded"
        hidden = self._node(
            "SimplifiedLayerNormalization",
            [residual, self._scale("model.layers.0.input_layernorm")],
            domain="",
            epsilon=config["rms_norm_eps"],
        )
        layers = [f"model.layers.{number}" for number in range(config["num_hidden_layers"])]
        next_norms = [*(f"{layer}.input_layernorm" for layer in layers[1:]), "model.norm"]
        for layer, next_norm in zip(layers, next_norms, strict=True):
            attended = self._attend(hidden, f"{layer}.self_attn")
            hidden, residual = self._add(attended, residual, f"{layer}.post_attention_layernorm")
            hidden, residual = self._add(self._mlp(hidden, f"{layer}.mlp"), residual, next_norm)
        wanted = self._node("Gather", [hidden, "wanted"], domain="", axis=1)
        head = "model.embed_tokens" if config.get("tie_word_embeddings") else "lm_head"
        self.logits = self._linear(wanted, head)

    def model(self) -> ModelProto:
        def values(kind: int, *names: str) -> list[Any]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        inputs = [
            *values(TensorProto.FLOAT, "embedded", "bias", *self.caches),
            *values(TensorProto.INT32, "end", "length"),
            *values(TensorProto.INT64, "positions", "wanted"),
        ]
        outputs = values(TensorProto.FLOAT, self.logits, *(f"{name}.new" for name in self.caches))
        weights = [external_tensor(name, array) for name, array in self.arrays.items()]
        graph = helper.make_graph(self._nodes, "llama", inputs, outputs, weights)
        operators = [helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=10)

    def _attend(self, hidden: str, name: str) -> str:
        packed = self._linear(hidden, *(f"{name}.{part}_proj" for part in "qkv"))
        self.caches += (caches := [f"{name}.keys", f"{name}.values"])
        attended = self._node(
            "GroupQueryAttention",
            [packed, "", "", *caches, "end", "length", *self._rotations, "positions", "bias"],
            also=[f"{cache}.new" for cache in caches],
            num_heads=self._config["num_attention_heads"],
            kv_num_heads=shared_heads(self._config),
            do_rotary=1,
        )
        return self._linear(attended, f"{name}.o_proj")

    def _mlp(self, hidden: str, name: str) -> str:
        # With an alpha of one this is SiLU.
        gate = self._node("QuickGelu", [self._linear(hidden, f"{name}.gate_proj")], alpha=1.0)
        gated = self._node("Mul", [gate, self._linear(hidden, f"{name}.up_proj")], domain="")
        return self._linear(gated, f"{name}.down_proj")

    def _add(self, change: str, residual: str, norm: str) -> tuple[str, str]:
        """The sum, normalized and as it is."""
        normalized = self._node(
            "SkipSimplifiedLayerNormalization",
            [change, residual, self._scale(norm)],
            also=["", "", f"{norm}.sum"],
            epsilon=self._config["rms_norm_eps"],
        )
        return normalized, f"{norm}.sum"

    def _linear(self, source: str, *names: str) -> str:
        matrix = torch.cat([self._weight(f"{name}.weight") for name in names]).float()
        blocks = matrix.view(len(matrix), -1, _BLOCK)
        scales = blocks.abs().amax(2).clamp(min=1e-12) / 127
        codes = blocks.div_(scales[..., None]).round_().add_(128).to(torch.uint8)
        return self._node(
            "MatMulNBits",
            [source, self._array(codes), self._array(scales)],
            N=matrix.shape[0],
            K=matrix.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=_INT8_ARITHMETIC,
        )

    def _rotation_tables(self, room: int) -> list[str]:
        angles = rotation_angles(self._config, room)
        return [self._array(angles.cos()), self._array(angles.sin())]

    def _scale(self, name: str) -> str:
        return self._array(self._weight(f"{name}.weight").float())

    def _array(self, tensor: Tensor) -> str:
        name = f"array{len(self.arrays)}"
        self.arrays[name] = np.ascontiguousarray(tensor.numpy())
        return name

    def _node(
        self,
        kind: str,
        inputs: list[str],
        also: list[str] | None = None,
        domain: str = _RUNTIME,
        **attributes: Any,
    ) -> str:
        outputs = [f"value{len(self._nodes)}", *(also or [])]
        self._nodes.append(helper.make_node(kind, inputs, outputs, domain=domain, **attributes))
        return outputs[0]


def external_tensor(name: str, array: NDArray[Any]) -> TensorProto:
    kind = helper.np_dtype_to_tensor_dtype(array.dtype)
    tensor = TensorProto(name=name, data_type=kind, dims=array.shape)
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="memory")
    return tensor
