"""A linear layer in 8-bit integers, for the CPU.

One scale for each token and each output lets the whole product stay in integers, which is what
makes it fast. That alone would be ruined by the few huge activations of a language model, so
inputs and weights are first turned by a Hadamard matrix, which spreads those out and leaves the
product as it was (QuaRot, Ashkboos et al. 2024).
"""

from concurrent.futures import Executor
from typing import Any, TypeAlias

import torch
from numpy.typing import NDArray
from torch import Tensor

from ownhand.models.generating import avx2, onnx_product

Quantized: TypeAlias = dict[str, NDArray[Any]]
"""A turned weight, laid out for the product that is fastest on this processor."""


class Int8Linear(torch.nn.Module):
    def __init__(
        self, weight: Quantized, bias: Tensor | None, pool: Executor, threads: int
    ) -> None:
        super().__init__()
        kind = avx2.Product if "tiles" in weight else onnx_product.Product
        self._product = kind(weight, pool, threads)
        self._bias = None if bias is None else bias.float()

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = self._product(inputs.flatten(0, -2))
        if self._bias is not None:
            outputs += self._bias
        return outputs.reshape(*inputs.shape[:-1], -1)


def quantized(weight: Tensor) -> Quantized:
    is_ours = avx2.is_fastest() and avx2.fits(*weight.shape)
    return avx2.quantized(weight) if is_ours else onnx_product.quantized(weight)


def format_name() -> str:
    """A folder of models may be shared between computers, so each layout has its own name."""
    return "int8-avx2-v1" if avx2.is_fastest() else "int8-v1"
