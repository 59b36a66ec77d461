"""A linear layer in 8 bits on our own kernel, which is compiled when a width is first met."""

import math
import platform
from concurrent.futures import Executor
from ctypes import CFUNCTYPE, c_float, c_int8, c_int64, c_void_p
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ownhand.models.generating.avx2_kernel import BLOCK, COLUMNS, STEPS, source

_LONGEST_TURN = 128
# The largest code and the longest lane. Rounding adds under 2.9 to a lane: 128 * 255 < 2 ** 15.
_INPUT, _WEIGHT = (63, 125), (127, 252)
_ZERO = 64
_ROWS_AT_ONCE = 64 * COLUMNS


@cache
def is_fastest() -> bool:
    """With VNNI, one instruction does what our two do, and ONNX Runtime uses it."""
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return False
    import llvmlite.binding as llvm

    has = llvm.get_host_cpu_features()
    return bool(has.get("avx2")) and not (has.get("avxvnni") or has.get("avx512vnni"))


def fits(outputs: int, inputs: int) -> bool:
    return not (outputs % COLUMNS or inputs % BLOCK)


def quantized(weight: Tensor) -> dict[str, NDArray[Any]]:
    """The "tiles" [tiles, blocks, 1 + steps, outputs, 4] and "scales" [outputs] of a weight."""
    outputs, width = weight.shape
    tiles = np.empty((outputs // COLUMNS, width // BLOCK, 1 + STEPS, COLUMNS, 4), np.int8)
    scales = np.empty(outputs, np.float32)
    for start in range(0, outputs, _ROWS_AT_ONCE):
        codes, own = _kernel(width).narrow(weight[start : start + _ROWS_AT_ONCE], *_WEIGHT, 0)
        scales[start : start + len(own)] = own.numpy()
        some = tiles[start // COLUMNS :][: len(own) // COLUMNS]
        fours = codes.view(torch.int32).view(-1, COLUMNS, width // BLOCK, STEPS)
        some.view(np.int32)[:, :, 1:, :, 0] = fours.permute(0, 2, 3, 1).numpy()
        sums = some[:, :, 1:].sum(2, dtype=np.int16)
        # This wraps round, and so does the sum that it cancels.
        some.view(np.int16)[:, :, 0] = (sums[..., ::2] + sums[..., 1::2]) * -_ZERO
    return {"tiles": tiles, "scales": scales}


class Product:
    """The outputs are split among `threads`."""

    def __init__(self, weight: dict[str, NDArray[Any]], pool: Executor, threads: int) -> None:
        self._tiles, self._scales, self._pool = weight["tiles"], weight["scales"], pool
        self._width = self._tiles.shape[1] * BLOCK
        edges = {len(self._tiles) * part // threads for part in range(threads + 1)}
        self._parts = list(pairwise(sorted(edges)))

    def __call__(self, rows: Tensor) -> Tensor:
        kernel, results = _kernel(self._width), torch.empty(len(rows), len(self._scales))
        codes, scales = kernel.narrow(rows, *_INPUT, _ZERO)
        inputs = codes.data_ptr(), scales.data_ptr(), len(rows)
        weight = self._tiles.ctypes.data, self._scales.ctypes.data

        def multiply(part: tuple[int, int]) -> None:
            kernel.multiply(*inputs, *weight, *part, results.data_ptr(), results.shape[1])

        others = self._pool.map(multiply, self._parts[1:])
        try:
            multiply(self._parts[0])
        finally:
            # The other threads write to `results`, which must outlive them.
            list(others)
        return results


class _Kernel:
    def __init__(self, width: int) -> None:
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        target = llvm.Target.from_triple(llvm.get_process_triple())
        machine = target.create_target_machine("haswell", opt=3, jit=True)
        turn = math.gcd(width, _LONGEST_TURN)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(source(width, turn)), machine)
        self._engine.finalize_object()
        at, size, address = c_void_p, c_int64, self._engine.get_function_address
        narrow = CFUNCTYPE(None, at, size, at, c_float, c_float, c_int8, at, at, at)
        multiply = CFUNCTYPE(None, at, at, size, at, at, size, size, at, size)
        self._narrow, self.multiply = narrow(address("narrow")), multiply(address("multiply"))
        # Without the signs, an offset that a turn's values share would pile up in one of them.
        signs = np.random.default_rng(0).choice([-1, 1], turn) / math.sqrt(turn)
        self._signs, self._width = torch.tensor(signs, dtype=torch.float32), width

    def narrow(self, rows: Tensor, top: int, norm: int, zero: int) -> tuple[Tensor, Tensor]:
        """The codes of `rows`, and the scale of each."""
        if not len(rows) or rows.shape[1] != self._width:
            raise ValueError(f"Rows of {self._width} values are needed, not {tuple(rows.shape)}.")
        rows, turned = rows.float().contiguous(), torch.empty(self._width)
        codes, scales = torch.empty(rows.shape, dtype=torch.int8), torch.empty(len(rows))
        buffers = (own.data_ptr() for own in (turned, codes, scales))
        signs = self._signs.data_ptr()
        self._narrow(rows.data_ptr(), len(rows), signs, top**-2, norm**-2, zero, *buffers)
        return codes, scales


_kernel = cache(_Kernel)
