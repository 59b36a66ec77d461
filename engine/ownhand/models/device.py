"""The one place where every model gets its device and precision."""

from dataclasses import dataclass
from functools import cached_property

import regex
import torch

from ownhand.errors import InputError

_GIGABYTE = 2**30
_MAIN_GIGABYTES = {torch.bfloat16: 2.2, torch.float32: 3.9}
"""The two bases with their adapters, and the smallest language model with its cache."""
_BATCH_GIGABYTES, _LARGEST_SCALE = 0.7, 16
_NO_MEMORY = regex.compile(
    "out of memory|ALLOC_FAILED|allocate memory|not enough memory|bad_alloc|paging file"
)
OUT_OF_MEMORY = "This computer ran out of memory. Close other programs, and try again."
_BUILD = regex.compile(r"(?P<kind>sm|compute)_(?P<major>\d+)(?P<minor>\d)")


@dataclass(frozen=True)
class Device:
    target: torch.device
    notice: str = ""
    """Why a GPU that is there is not used."""

    def __str__(self) -> str:
        if self.target.type == "cuda":
            return f"GPU: {torch.cuda.get_device_name(self.target)}"
        return "CPU" if self.is_cpu else "GPU: Apple"

    @property
    def is_cpu(self) -> bool:
        return self.target.type == "cpu"

    @cached_property
    def free_gigabytes(self) -> float:
        """Of a GPU, when first asked, which is before any large model loads."""
        if self.target.type == "cuda":
            return float(torch.cuda.mem_get_info(self.target)[0] / _GIGABYTE)
        return 0.0 if self.is_cpu else torch.mps.recommended_max_memory() / _GIGABYTE

    @property
    def spare_gigabytes(self) -> float:
        """Half of what the main job's models leave. Batches and a larger language model each
        get so much, so that no memory is counted twice.
        """
        return max(self.free_gigabytes - _MAIN_GIGABYTES[self.batch_dtype], 0) / 2

    @property
    def batch_scale(self) -> int:
        """Batches are small on the CPU, so that typing can get in between them."""
        return min(max(int(self.spare_gigabytes / _BATCH_GIGABYTES), 1), _LARGEST_SCALE)

    @property
    def dtype(self) -> torch.dtype:
        return torch.float32 if self.is_cpu else torch.float16

    @cached_property
    def batch_dtype(self) -> torch.dtype:
        """For large batches: bfloat16 if the hardware has it. T5 overflows in float16."""
        if self.target.type == "cuda":
            is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        elif self.target.type == "mps":
            is_native = False
        else:
            abilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
            is_native = any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
        return torch.bfloat16 if is_native else torch.float32


def choose_device(name: str = "auto") -> Device:
    cards = [_flaw_of_card(index) for index in range(torch.cuda.device_count())]
    counts = {"cuda": len(cards), "mps": int(torch.mps.is_available()), "cpu": 1}
    # Never MPS: it can crash when two threads use it (pytorch#197805), as the window's do.
    if name == "auto" and "" not in cards:
        return Device(torch.device("cpu"), f"{cards[0]} Ownhand runs on the CPU." if cards else "")
    if name == "auto":
        name = f"cuda:{cards.index('')}" if cards[0] else "cuda"
    kind, _, index = name.partition(":")
    if name not in counts and not (kind == "cuda" and index.isdecimal()):
        raise InputError(f"Unknown device {name!r}. Choose auto, cpu, cuda, cuda:N or mps.")
    if int(index or 0) >= counts[kind]:
        raise InputError(f"PyTorch finds no GPU {name!r} here. Choose auto or cpu.")
    if kind == "cuda" and (flaw := cards[int(index or 0)]):
        raise InputError(f"{flaw} Choose auto or cpu.")
    # PyTorch 2.13 builds kernels at first use, and fails without a C compiler (pytorch#196977).
    if kind == "cuda" and (native := getattr(torch.backends, "python_native", None)):
        native.disable_dispatch_keys("CUDA")
    return Device(torch.device(name))


def _flaw_of_card(index: int) -> str:
    """A card is counted even if it cannot be used, and would then fail at its first kernel."""
    if not torch.cuda.is_available():
        return "The NVIDIA driver is too old for this build of PyTorch, or is not running."
    if torch.version.hip or not (builds := torch.cuda.get_arch_list()):
        return ""
    major, minor = torch.cuda.get_device_capability(index)
    for build in filter(None, map(_BUILD.match, builds)):
        # Machine code runs on later cards of its generation, and PTX on every later card.
        is_related = build["kind"] == "compute" or int(build["major"]) == major
        if is_related and (int(build["major"]), int(build["minor"])) <= (major, minor):
            return ""
    return (
        f"This build of PyTorch has no code for the {torch.cuda.get_device_name(index)} (compute "
        f"capability {major}.{minor}). The set-up script installs one that has, if there is any."
    )


def is_out_of_memory(error: BaseException) -> bool:
    """Only CUDA's allocator has a class for it. The CPU's, MPS and the libraries use words."""
    is_said = isinstance(error, RuntimeError | OSError) and bool(_NO_MEMORY.search(str(error)))
    return is_said or isinstance(error, torch.OutOfMemoryError | MemoryError)
