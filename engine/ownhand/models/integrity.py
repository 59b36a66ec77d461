"""Notices a model's file that is not as it was installed."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from safetensors import SafetensorError, safe_open

from ownhand.errors import ModelError
from ownhand.models.catalogue import Model
from ownhand.progress import Checkpoint, unwatched

_MANIFEST = ".checksums.json"
_CHUNK = 1 << 23


class _Entry(NamedTuple):
    size: int
    sha256: str
    times: list[int] | None = None
    """When the file was last written and changed, as of its hash."""


def sha256_of(path: Path, checkpoint: Checkpoint = unwatched) -> str:
    digest, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            digest.update(chunk)
            checkpoint(file.tell() / size)
    return digest.hexdigest()


def write_manifest(folder: Path, hashes: Mapping[str, str]) -> None:
    entries = {
        name: _Entry((folder / name).stat().st_size, sha256, _times(folder / name))
        for name, sha256 in hashes.items()
    }
    (folder / _MANIFEST).write_text(json.dumps(entries), encoding="utf-8")


def damaged_files(folder: Path, model: Model | None, *, is_thorough: bool = False) -> list[str]:
    """Those missing or changed. Only a thorough check hashes a file that looks untouched."""
    entries = _manifest(folder) or _pinned(folder, model)
    if not entries:
        return _unreadable(folder, model)
    return [
        name for name, entry in entries.items() if not _is_whole(folder / name, entry, is_thorough)
    ]


def _manifest(folder: Path) -> dict[str, _Entry]:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        saved = json.loads((folder / _MANIFEST).read_text(encoding="utf-8"))
        return {name: _Entry(*fields) for name, fields in saved.items()}
    return {}


def _pinned(folder: Path, model: Model | None) -> dict[str, _Entry]:
    """A folder that was put there by hand is the catalogue's model if it has that one's config."""
    entries = {name: _Entry(*pin) for name, pin in model.files.items()} if model else {}
    config = entries.get("config.json")
    is_same = config and (
        not (folder / "config.json").exists() or _is_whole(folder / "config.json", config, True)
    )
    return entries if is_same else {}


def _is_whole(path: Path, entry: _Entry, is_thorough: bool) -> bool:
    try:
        if path.stat().st_size != entry.size:
            return False
        return (not is_thorough and _times(path) == entry.times) or sha256_of(path) == entry.sha256
    except OSError:
        return False


def _times(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_mtime_ns, status.st_ctime_ns]


def _unreadable(folder: Path, model: Model | None) -> list[str]:
    """With no hashes to go by, a file is damaged if it does not open."""
    if model and model.kind == "spacy":
        from ownhand.models.parser import Parser

        try:
            Parser(folder)
        except ModelError:
            return ["its pipeline"]
        return []
    found = []
    for path in (*folder.glob("[!.]*.json"), *folder.glob("*.safetensors")):
        try:
            json.loads(path.read_bytes()) if path.suffix == ".json" else safe_open(path, "numpy")
        except (OSError, ValueError, SafetensorError):
            found.append(path.name)
    return found
