"""Adds and removes published style encoders. Every one that is installed joins the panel."""

import shutil
import tempfile
from pathlib import Path

import regex

from ownhand.errors import InputError, ModelError
from ownhand.paths import models_folder

# Weights in any other format are pickles, and .py files are code: neither is ever copied.
_SAFE_FILES = ("*.safetensors", "*.json", "*.txt", "*.model")
_HUB_NAME = regex.compile(r"\w[\w.-]*/\w[\w.-]*")


def installed() -> list[Path]:
    return sorted(path for path in _home().glob("*") if not path.name.startswith("."))


def add(source: str) -> Path:
    """From a folder, or else from a model hub. It is installed only if it loads."""
    from ownhand.models.device import choose_device
    from ownhand.models.style_models import load_style_model

    folder = Path(source).expanduser()
    if not folder.is_dir() and not _HUB_NAME.fullmatch(source):
        raise InputError(f"“{source}” is neither a folder nor a hub name such as owner/model.")
    target = _home() / (folder.resolve().name if folder.is_dir() else folder.name).lstrip(".")
    try:
        _home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=_home()) as scratch:
            fresh = Path(scratch, target.name)
            _copy(folder if folder.is_dir() else _download(source, Path(scratch, ".hub")), fresh)
            try:
                load_style_model(fresh, choose_device("cpu"))
            except ModelError as error:
                raise ModelError(str(error).replace(str(fresh), source)) from error
            if target.exists():
                target.rename(Path(scratch, ".replaced"))
            fresh.rename(target)
    except OSError as error:
        raise ModelError(f"Could not install {source}: {error.strerror or error}.") from error
    return target


def remove(name: str) -> None:
    folders = {folder.name: folder for folder in installed()}
    if (folder := folders.get(name.rpartition("/")[2])) is None:
        raise InputError(f"No style model “{name}” is installed. `ownhand models` lists them.")
    shutil.rmtree(folder)


def _home() -> Path:
    return models_folder() / "style"


def _download(name: str, folder: Path) -> Path:
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(name, local_dir=folder, allow_patterns=list(_SAFE_FILES))
    # The hub's client raises its transport's errors, which share no base with its own.
    except Exception as error:
        raise ModelError(
            f"Could not download {name}. Check the name and the connection, or give a folder."
        ) from error
    return folder


def _copy(source: Path, target: Path) -> None:
    target.mkdir()
    for pattern in _SAFE_FILES:
        for file in (*source.glob(pattern), *source.glob(f"[0-9]*/{pattern}")):
            (target / file.relative_to(source)).parent.mkdir(exist_ok=True)
            shutil.copyfile(file, target / file.relative_to(source))
