"""What is slow to compute from a model on the CPU, and is kept on disk beside its weights."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from torch import Tensor

from ownhand.models.generating.int8 import Quantized, format_name


class Kept:
    def __init__(self, model: Path) -> None:
        self._folder = model / format_name()

    def arrays(self, name: str, compute: Callable[[], Quantized]) -> Quantized:
        """On a full or read-only disk they are computed each time."""
        with suppress(OSError, SafetensorError):
            return load_file(self._folder / name)
        arrays, partial = compute(), self._folder / secrets.token_hex()
        with suppress(OSError, SafetensorError):
            self._folder.mkdir(exist_ok=True)
            try:
                save_file(arrays, partial)
                partial.replace(self._folder / name)
            finally:
                partial.unlink(missing_ok=True)
        return arrays

    def reading(self, tokens: Sequence[int], read: Callable[[], Tensor]) -> Tensor:
        """A prompt's keys and values. Its text could be told from them."""
        name = f"prompt-{hashlib.sha256(str(tuple(tokens)).encode()).hexdigest()}"
        arrays = self.arrays(name, lambda: {"states": read().contiguous().numpy()})
        return torch.from_numpy(arrays["states"])
