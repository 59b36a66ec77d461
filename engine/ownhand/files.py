"""Writes a file so that a crash or a full disk leaves the old one or the new one, and no mix."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from ownhand.errors import InputError


def write_atomically(path: Path, data: bytes, *, is_private: bool = False) -> None:
    """A link is followed, and an existing file keeps its permissions."""
    target = Path(os.path.realpath(path))
    partial = target.parent / f".ownhand-{secrets.token_hex(6)}.partial"
    try:
        exists = target.exists()
        if exists and not target.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        # Renaming over a file needs no right to write it.
        if exists and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise OSError(errno.EACCES, "it is read-only")
        mode = 0o600 if is_private or exists else 0o666
        file = open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if exists and not is_private:
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error
    sync_folder(target.parent)


def create_private(path: Path) -> None:
    """An empty file for this user alone, in place of whatever a crash left under its name."""
    for leftover in path.parent.glob(f"{path.name}*"):
        leftover.unlink()
    path.touch(mode=0o600, exist_ok=False)


def sync_folder(folder: Path) -> None:
    """Makes a rename last through a power cut, where the system allows."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError:
        pass
