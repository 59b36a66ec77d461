"""Loads a transformers model from a folder: safetensors only, no code, and no connection."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ownhand.errors import ModelError
from ownhand.models.device import Device, is_out_of_memory

_KERNEL_CACHES, _KERNELS_KEPT = ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"), "64"


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    try:
        yield
    # The tokenizers library raises nothing narrower.
    except Exception as error:
        if is_out_of_memory(error):
            raise
        raise ModelError(
            f"The model in {folder} could not be loaded. Run `ownhand models remove "
            f"{folder.name}`, then download it again."
        ) from error


def load_for_batches(
    architecture: str, folder: Path, device: Device, attention: str = "sdpa"
) -> Any:
    import transformers

    # In bfloat16 the CPU keeps kernels for each length of text, by default some hundreds of MB.
    for name in _KERNEL_CACHES if device.is_cpu else ():
        os.environ.setdefault(name, _KERNELS_KEPT)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = getattr(transformers, architecture).from_pretrained(
        folder,
        local_files_only=True,
        use_safetensors=True,
        dtype=device.batch_dtype,
        # cuDNN plans fused attention anew for each length of text, which costs more than it saves.
        attn_implementation="eager" if device.target.type == "cuda" else attention,
    )
    return model.to(device.target).eval()
