"""Reads a model's weights one at a time, and keeps their 8-bit form beside them."""

import ctypes
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file
from torch import Tensor

from ownhand.models.generating.int8 import Quantized, format_name, quantized
from ownhand.models.loading import loading


class Weights:
    def __init__(self, folder: Path) -> None:
        self._folder, self._converted = folder, folder / format_name()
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
        """Converted once. On a full or read-only disk it is converted at each load."""
        kept = self._converted / name
        with suppress(OSError, SafetensorError):
            return load_file(kept)
        arrays, partial = quantized(self.read(name)), self._converted / secrets.token_hex()
        with suppress(OSError, SafetensorError):
            self._converted.mkdir(exist_ok=True)
            try:
                save_file(arrays, partial)
                partial.replace(kept)
            finally:
                partial.unlink(missing_ok=True)
        return arrays


def release_heap() -> None:
    """glibc keeps the holes that each layer's copies leave, which add up to gigabytes."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
