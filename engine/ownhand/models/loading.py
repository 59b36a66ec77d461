"""Loads a transformers model from a folder: safetensors only, no code, and no connection."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ownhand.errors import ModelError
from ownhand.models.catalogue import removing_command
from ownhand.models.device import is_out_of_memory

_GPU_FAULTS = ("CUDA error", "CUBLAS_STATUS", "CUDNN_STATUS", "no kernel image")


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    try:
        yield
    # The tokenizers library raises nothing narrower.
    except Exception as error:
        if is_out_of_memory(error):
            raise
        if any(words in str(error) for words in _GPU_FAULTS):
            raise ModelError(
                f"The GPU could not run the model in {folder}: {str(error).splitlines()[0]}. "
                "Choose the CPU as the device, or run the set-up again."
            ) from error
        raise ModelError(
            f"The model in {folder} could not be loaded. Run `{removing_command(folder)}`, "
            "then download it again."
        ) from error


def load_pretrained(architecture: str, folder: Path, **options: Any) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model, report = getattr(transformers, architecture).from_pretrained(
        folder,
        local_files_only=True,
        trust_remote_code=False,
        use_safetensors=True,
        # Kernels are code, which it would fetch from the hub.
        use_kernels=False,
        output_loading_info=True,
        **options,
    )
    # transformers fills what is missing with random numbers. Nothing here uses a pooler.
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise ValueError(f"its weights lack {missing[0]}")
    return model
