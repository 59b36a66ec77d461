"""Linear layers in 8-bit integers, by the oneDNN that PyTorch has on x86 processors.

One scale for each token and each output lets the whole product stay in integers, which is what
makes it fast. That alone would be ruined by T5's few huge activations, so inputs and weights are
first turned by a Hadamard matrix, which spreads those out and leaves the product as it was
(QuaRot, Ashkboos et al. 2024).
"""

import math
import platform
from functools import cache

import numpy as np
import torch
from scipy.linalg import hadamard
from torch import Tensor

_BLOCK, _ROWS = 64, 64
_LARGEST_WEIGHT = 127
# Seven bits: AVX2 adds two products in 16 bits, which eight would overflow.
_LARGEST_INPUT, _ZERO = 63, 64


def is_supported() -> bool:
    return platform.machine().lower() in ("x86_64", "amd64") and bool(torch._C._has_mkldnn)


class Inputs:
    """Rounded once for all the layers that read them."""

    def __init__(self, rows: Tensor) -> None:
        rounded, self.scales = _rounded(rows, _LARGEST_INPUT)
        self.codes = rounded.add_(_ZERO).to(torch.int8).view(torch.uint8)  # The faster cast.


class Weight:
    def __init__(self, weight: Tensor) -> None:
        codes, self._scales = torch.empty(weight.shape, dtype=torch.int8), torch.empty(len(weight))
        # A few rows at a time: whole matrices would leave a gigabyte of holes in the heap.
        for rows in (slice(at, at + _ROWS) for at in range(0, len(weight), _ROWS)):
            codes[rows], self._scales[rows, None] = _rounded(weight[rows].float(), _LARGEST_WEIGHT)
        self._codes = torch.ops.onednn.qlinear_prepack(codes, None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def times(self, inputs: Inputs) -> Tensor:
        weight = self._codes, self._scales, self._zeros
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            inputs.codes, 1.0, _ZERO, *weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return outputs.mul_(inputs.scales)


def _rounded(rows: Tensor, largest: int) -> tuple[Tensor, Tensor]:
    """`rows` turned, as whole numbers up to `largest`, and the scale of each."""
    block = math.gcd(rows.shape[1], _BLOCK)
    turned = (rows.reshape(-1, block) @ _rotation(block)).view(rows.shape)
    scales = turned.abs().amax(1, keepdim=True).clamp_(min=1e-12).div_(largest)
    return turned.div_(scales).round_(), scales


@cache
def _rotation(size: int) -> Tensor:
    # Without the signs, an offset that a block's values share would pile up in one of them.
    signs = np.random.default_rng(0).choice([-1, 1], (size, 1))
    return torch.tensor(signs * hadamard(size) / math.sqrt(size), dtype=torch.float32)
