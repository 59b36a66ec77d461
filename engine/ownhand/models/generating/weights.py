"""Reads a model's weights one at a time, and keeps their 8-bit form beside them."""

import ctypes
import sys
from pathlib import Path

from safetensors import safe_open
from torch import Tensor

from ownhand.models.generating.int8 import Quantized, quantized
from ownhand.models.generating.kept import Kept
from ownhand.models.loading import loading


class Weights:
    def __init__(self, folder: Path) -> None:
        self._folder, self._kept = folder, Kept(folder)
        self._files: dict[str, Path] = {}
        for file in folder.glob("*.safetensors"):
            with loading(folder), safe_open(file, "pt") as opened:
                self._files |= dict.fromkeys(opened.keys(), file)

    def read(self, name: str) -> Tensor:
        # Opened anew each time: the pages of a file that stays mapped count as our memory.
        with loading(self._folder), safe_open(self._files[name], "pt") as opened:
            tensor: Tensor = opened.get_tensor(name)
        return tensor

    def quantized(self, name: str) -> Quantized:
        return self._kept.arrays(name, lambda: quantized(self.read(name)))


def release_heap() -> None:
    """glibc keeps the holes that each layer's copies leave, which add up to gigabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
