"""The models that Ownhand can use, and where they lie. Nothing here opens a connection."""

import importlib.util
import math
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import psutil

from ownhand.errors import InputError, ModelError
from ownhand.paths import models_folder
from ownhand_resources import ROOT

SPACY_PACKAGE = "en_core_web_sm"
STYLE_FOLDER = "style"
Kind = Literal["spacy", "causal", "writer", "masked", "seq2seq", "entailment", "style"]


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    purpose: str
    licence: str
    kind: Kind
    address: str
    files: Mapping[str, tuple[int, str]]
    """The size and SHA-256 of each file."""
    is_optional: bool = False
    """The main jobs work without it, so neither set-up nor start-up asks for it."""
    gpu_gigabytes: float = 0.0
    """If set, it replaces `suggest` where a GPU can spare it this much."""
    memory_gigabytes: float = 0.0
    """A computer with less memory does not use it."""
    folder: str = ""
    """If it is not the model's name."""

    @property
    def size(self) -> int:
        return sum(size for size, _ in self.files.values())

    @property
    def size_text(self) -> str:
        return size_text(self.size)

    def url(self, file: str) -> str:
        return f"{self.address.replace('{hub}', hub_address())}/{file}"


def size_text(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 10**9 else f"{size / 1e6:.0f} MB"


def hub_address() -> str:
    return os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")


@cache
def catalogue() -> Mapping[str, Model]:
    entries = tomllib.loads((ROOT / "models.toml").read_text(encoding="utf-8"))
    return {name: Model(name, **entry) for name, entry in entries.items()}


def essentials() -> list[Model]:
    """The standard set-up."""
    needed = (model for model in catalogue().values() if not model.is_optional)
    return [model for model in needed if model.kind != "writer" or is_rewriter_on()]


def is_rewriter_on() -> bool:
    return os.environ.get("OWNHAND_REWRITER") != "none"


def language_models(spare_gigabytes: float = math.inf) -> list[Model]:
    """Those that fit this computer, and a GPU with so much to spare; the largest first."""
    memory = psutil.virtual_memory().total / 2**30
    causal = (model for model in catalogue().values() if model.kind == "causal")
    fits = (
        m for m in causal if m.gpu_gigabytes <= spare_gigabytes and m.memory_gigabytes <= memory
    )
    return sorted(fits, key=lambda model: -model.size)


def missing_for_continue() -> Model | None:
    """The largest language model that this computer can run, if it has only `suggest`."""
    *larger, _ = language_models()
    return None if any(map(locate, larger)) else larger[0]


def small_model_warning(missing: Model) -> str:
    return (
        "Continue is using the model for suggestions, and half of what that writes is nonsense. "
        f"Fetch its own ({missing.size_text}) with `ownhand models download {missing.name}`."
    )


def style_encoders() -> list[Path]:
    """The folders of the published style encoders that the user has added."""
    found = (models_folder() / STYLE_FOLDER).glob("*")
    return sorted(path for path in found if path.is_dir() and not path.name.startswith("."))


def lookup(name: str) -> Model:
    if name not in catalogue():
        raise InputError(f"There is no model {name!r}. Choose from: {', '.join(catalogue())}.")
    return catalogue()[name]


def home_of(model: Model) -> Path:
    """Where Ownhand puts the model. The folder appears only once it is complete."""
    return models_folder() / (model.folder or model.name)


def locate(model: Model) -> Path | None:
    if home_of(model).is_dir():
        return home_of(model)
    package = importlib.util.find_spec(SPACY_PACKAGE) if model.kind == "spacy" else None
    return spacy_pipeline(Path(package.origin).parent) if package and package.origin else None


def removing_command(folder: Path) -> str:
    if folder.parent.name == STYLE_FOLDER:
        return f"ownhand models remove-style {folder.name}"
    names = (model.name for model in catalogue().values() if model.folder == folder.name)
    return f"ownhand models remove {next(names, folder.name)}"


def require(model: Model) -> Path:
    folder = locate(model)
    if folder is None:
        raise ModelError(
            f"The model {model.title} is not installed. Fetch it ({model.size_text}) with "
            f"`ownhand models download {model.name}`, or under Models in the app."
        )
    return folder


def spacy_pipeline(folder: Path) -> Path | None:
    """The pipeline in `folder`, which may be an unpacked package that holds it further down."""
    for depth in ("", "*/", "*/*/"):
        for config in sorted(folder.glob(f"{depth}config.cfg")):
            return config.parent
    return None
