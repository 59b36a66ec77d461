"""Saves a file without letting anyone new read it, and without leaving it half written."""

import errno
import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path

from ownhand.errors import InputError

_ACL = "system.posix_acl_access"
_PRIVATE = 0o600


def write_atomically(path: Path, data: bytes, *, is_private: bool = False) -> None:
    """An existing file keeps its owner, group, mode, ACL and links, unless it is to be private."""
    target = Path(os.path.realpath(path))
    try:
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        # Renaming over a file needs no right to write it.
        if old and not (os.access(target, os.W_OK) and old.st_mode & 0o222):
            raise OSError(errno.EACCES, "it is read-only")
        if old is None:
            _replace(target, data, _PRIVATE if is_private else 0o666)
        elif is_private and old.st_nlink == 1:
            _replace(target, data, _PRIVATE)
        elif is_private:
            target.chmod(_PRIVATE)
            _overwrite(target, data)
        elif not _replaced_by_twin(target, data, old):
            _overwrite(target, data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error
    sync_folder(target.parent)


def _replaced_by_twin(target: Path, data: bytes, old: os.stat_result) -> bool:
    """False where a new file cannot be made the same. Python reads ACLs only on Linux."""
    if sys.platform != "linux" or old.st_nlink > 1:
        return False
    try:
        _replace(target, data, _PRIVATE, like=old)
    except OSError as error:
        # Someone else's file or folder, or a file that is mounted by itself.
        if error.errno in (errno.EPERM, errno.EACCES, errno.EINVAL, errno.ENOTSUP, errno.EBUSY):
            return False
        raise
    return True


def _replace(target: Path, data: bytes, mode: int, like: os.stat_result | None = None) -> None:
    """A crash or a full disk leaves the old file or the new one, and no mix."""
    partial = target.parent / f".ownhand-{secrets.token_hex(6)}.partial"
    file = open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    try:
        with file:
            if like:
                _copy_access(target, like, file.fileno())
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy_access(source: Path, status: os.stat_result, descriptor: int) -> None:
    assert sys.platform == "linux"
    os.fchown(descriptor, status.st_uid, status.st_gid)
    names = os.listxattr(source)
    # The new file may have inherited an ACL from its folder.
    if _ACL not in names and _ACL in os.listxattr(descriptor):
        os.removexattr(descriptor, _ACL)
    for name in names:
        os.setxattr(descriptor, name, os.getxattr(source, name))
    os.fchmod(descriptor, stat.S_IMODE(status.st_mode))


def _overwrite(target: Path, data: bytes) -> None:
    """In place. The file grows first, so that a full disk shows before anything is lost."""
    with target.open("r+b", buffering=0) as file:

        def write(start: int, content: bytes) -> None:
            file.seek(start)
            while content:
                content = content[file.write(content) :]
            os.fsync(file.fileno())

        old = file.readall()
        try:
            write(len(old), data[len(old) :])
            write(0, data[: len(old)])
            file.truncate(len(data))
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(len(old))
                write(0, old)
            raise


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
