"""The 8-bit product in ONNX Runtime, for any processor."""

import math
from concurrent.futures import Executor
from functools import cache
from typing import Any, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper
from scipy.linalg import hadamard
from torch import Tensor

from ownhand.models.causal.graph import external_tensor
from ownhand.models.causal.onnx_network import runtime

Quantized: TypeAlias = dict[str, NDArray[Any]]
"""The "codes" [inputs, outputs] and "scales" [outputs] of a turned weight."""

_BLOCK = 128
_LARGEST_WEIGHT = 127
# Seven bits: AVX2 adds two products in 16 bits, which eight would overflow.
_LARGEST_INPUT, _ZERO = 63, 64
_ROWS_AT_ONCE = 64


class Product:
    """The outputs are split among `threads`, since ONNX Runtime's sessions share no pool."""

    def __init__(self, weight: Quantized, pool: Executor, threads: int) -> None:
        codes, scales = (np.array_split(weight[name], threads, -1) for name in ("codes", "scales"))
        self._sessions = [*map(_session, codes, scales)]
        self._pool = pool

    def __call__(self, rows: Tensor) -> Tensor:
        scales = _scale(rows, _LARGEST_INPUT, turned := torch.empty(rows.shape))
        feed = {"inputs": turned.add_(_ZERO).to(torch.uint8).numpy()}
        own, *others = self._sessions
        waiting = [self._pool.submit(session.run, None, feed) for session in others]
        parts = [*own.run(None, feed), *(future.result()[0] for future in waiting)]
        return torch.from_numpy(np.hstack(parts) if others else parts[0]).mul_(scales)


def _scale(rows: Tensor, largest: int, into: Tensor) -> Tensor:
    """Put `rows` turned, as whole numbers up to `largest`, `into`. Gives the scale of each row."""
    block = math.gcd(rows.shape[1], _BLOCK)
    torch.mm(rows.reshape(-1, block), _rotation(block), out=into.view(-1, block))
    extremes = torch.maximum(into.amax(1, keepdim=True), -into.amin(1, keepdim=True))
    scales = extremes.clamp_(min=1e-12) / largest
    into.div_(scales).round_()
    return scales


@cache
def _rotation(size: int) -> Tensor:
    # Without the signs, an offset that a block's values share would pile up in one of them.
    signs = np.random.default_rng(0).choice([-1, 1], (size, 1))
    return torch.tensor(signs * hadamard(size) / math.sqrt(size), dtype=torch.float32)


def quantized(weight: Tensor) -> Quantized:
    codes = np.empty(weight.shape[::-1], np.int8)
    scales = np.empty(len(weight), np.float32)
    wide, turned = torch.empty(2, _ROWS_AT_ONCE, weight.shape[1])
    for start in range(0, len(weight), _ROWS_AT_ONCE):
        rows = weight[start : start + _ROWS_AT_ONCE]
        count, end = len(rows), start + len(rows)
        scales[start:end] = _scale(wide[:count].copy_(rows), _LARGEST_WEIGHT, turned[:count])[:, 0]
        codes[:, start:end] = turned[:count].numpy().astype(np.int8).T
    return {"codes": codes, "scales": scales}


def _session(codes: NDArray[np.int8], scales: NDArray[np.float32]) -> Any:
    arrays: Quantized = {"codes": np.ascontiguousarray(codes), "scales": scales}
    graph = helper.make_graph(
        [
            helper.make_node(
                "MatMulIntegerToFloat",
                ["inputs", "codes", "one", "scales", "zero"],
                ["outputs"],
                domain="com.microsoft",
            )
        ],
        "linear",
        [helper.make_tensor_value_info("inputs", TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("outputs", TensorProto.FLOAT, None)],
        [
            *(external_tensor(name, array) for name, array in arrays.items()),
            helper.make_tensor("one", TensorProto.FLOAT, [], [1.0]),
            helper.make_tensor("zero", TensorProto.UINT8, [], [_ZERO]),
        ],
    )
    operators = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=operators, ir_version=10)
    onnx = runtime()
    options = onnx.SessionOptions()
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    values = [onnx.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
    options.add_external_initializers(list(arrays), values)
    return onnx.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
