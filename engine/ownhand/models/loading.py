"""Tells the user why a model did not load."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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
