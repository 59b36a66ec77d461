"""The one place where every model gets its device and precision."""

from dataclasses import dataclass
from typing import TypeVar

import torch

from ownhand.errors import InputError

Module = TypeVar("Module", bound=torch.nn.Module)


@dataclass(frozen=True)
class Device:
    target: torch.device

    @property
    def dtype(self) -> torch.dtype:
        return torch.float16 if self.target.type == "cuda" else torch.float32

    @property
    def batch_dtype(self) -> torch.dtype:
        """For large batches: bfloat16 if the hardware has it. T5 overflows in float16."""
        if self.target.type == "cuda":
            is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            abilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
            is_native = any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
        return torch.bfloat16 if is_native else torch.float32

    def place(self, model: Module) -> Module:
        """Make `model` ready for inference here."""
        return model.to(device=self.target, dtype=self.dtype).eval()


def choose_device(name: str = "auto") -> Device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, index = name.partition(":")
    if name != "cpu" and (kind != "cuda" or not (index or "0").isdigit()):
        raise InputError(f"Unknown device {name!r}. Choose auto, cpu, cuda or cuda:N.")
    if kind == "cuda" and int(index or 0) >= torch.cuda.device_count():
        raise InputError(f"PyTorch finds no GPU {name!r} here. Choose auto or cpu.")
    return Device(torch.device(name))
