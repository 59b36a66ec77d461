"""The CPU's path. The cache is ours, and ONNX Runtime writes into it in place."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file

from ownhand.models.causal.graph import Graph, head_size, shared_heads
from ownhand.models.causal.network import AttentionMask, positions

_MOST_THREADS = 4
_UNSEEN = np.float32(-1e30)


@dataclass(frozen=True)
class _Cache:
    states: NDArray[np.float32]
    """[keys and values of each layer, 1, heads, room, head size]"""
    binding: Any


class OnnxNetwork:
    is_reentrant = True

    def __init__(
        self, folder: Path, config: Mapping[str, Any], room: int, kind: type[Graph] = Graph
    ) -> None:
        onnx = runtime()
        weights = {
            name: tensor
            for file in folder.glob("*.safetensors")
            for name, tensor in load_file(file).items()
        }
        graph = kind(config, weights.__getitem__, room)
        options = onnx.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = thread_count()
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.add_external_initializers(
            list(graph.arrays), [*map(onnx.OrtValue.ortvalue_from_numpy, graph.arrays.values())]
        )
        self._session = onnx.InferenceSession(
            graph.model().SerializeToString(), options, providers=["CPUExecutionProvider"]
        )
        self._embedding = weights["model.embed_tokens.weight"].clone()
        self._cache_names, self._logits = graph.caches, graph.logits
        self._shape = (len(graph.caches), 1, shared_heads(config), room, head_size(config))

    def new_cache(self) -> _Cache:
        cache = _Cache(np.zeros(self._shape, np.float32), self._session.io_binding())
        cache.binding.bind_output(self._logits)
        for name, state in zip(self._cache_names, cache.states, strict=True):
            place = ("cpu", 0, np.float32, state.shape, state.ctypes.data)
            cache.binding.bind_input(name, *place)
            cache.binding.bind_output(f"{name}.new", *place)
        return cache

    def copy(self, cache: _Cache, length: int) -> _Cache:
        twin = self.new_cache()
        twin.states[..., :length, :] = cache.states[..., :length, :]
        return twin

    def read(
        self, cache: _Cache, tokens: Sequence[int], attention_mask: AttentionMask, last: int
    ) -> torch.Tensor:
        inputs = {
            "embedded": self._embedding[None, list(tokens)].float().numpy(),
            "bias": (~attention_mask * _UNSEEN)[None, None],
            "positions": positions(attention_mask),
            "end": np.array([attention_mask.shape[1] - 1], np.int32),
            "length": np.array([attention_mask.shape[1]], np.int32),
            "wanted": np.arange(len(tokens) - last, len(tokens), dtype=np.int64),
        }
        for name, array in inputs.items():
            cache.binding.bind_cpu_input(name, array)
        # Anew, or the last call's shape would be expected again.
        cache.binding.bind_output(self._logits)
        self._session.run_with_iobinding(cache.binding)
        return torch.from_numpy(np.array(cache.binding.get_outputs()[0].numpy()[0]))


def thread_count() -> int:
    """Half the cores: a step waits for its slowest thread, and the window needs one too."""
    return min(max(torch.get_num_threads() // 2, 1), _MOST_THREADS)


def runtime() -> Any:
    # Its makers' builds can report usage, and read this variable as they are imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
