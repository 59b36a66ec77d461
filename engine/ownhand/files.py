"""Saves a file without letting anyone new read it, and without leaving it half written."""

import ctypes
import errno
import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path

from ownhand.errors import InputError

_ACL = "system.posix_acl_access"
_COPYFILE_XATTR = 1 << 2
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
    """False where a new file cannot be made the same."""
    if old.st_nlink > 1:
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
        if like:
            _swap_in(partial, target)
        else:
            partial.replace(target)
    finally:
        # If the old file is gone, this is the only copy.
        if not like or target.exists():
            partial.unlink(missing_ok=True)


def _swap_in(partial: Path, target: Path) -> None:
    """On Windows this also gives the new file the old one's ACL, streams and encryption."""
    if sys.platform == "win32":
        system = ctypes.WinDLL("kernel32", use_last_error=True)
        if system.ReplaceFileW(str(target), str(partial), None, 0, None, None):
            return
        error = ctypes.WinError(ctypes.get_last_error())
        # It can fail between moving the old file away and moving the new one in.
        if target.exists():
            raise error
    partial.replace(target)


def _copy_access(source: Path, status: os.stat_result, descriptor: int) -> None:
    """The new file also loses an ACL that it inherited from its folder."""
    if sys.platform != "win32":
        os.fchown(descriptor, status.st_uid, status.st_gid)
        if sys.platform == "darwin":
            _copy_attributes_on_macos(source, descriptor)
        else:
            names = os.listxattr(source)
            if _ACL not in names and _ACL in os.listxattr(descriptor):
                os.removexattr(descriptor, _ACL)
            for name in names:
                os.setxattr(descriptor, name, os.getxattr(source, name))
        os.fchmod(descriptor, stat.S_IMODE(status.st_mode))


def _copy_attributes_on_macos(source: Path, descriptor: int) -> None:
    """fcopyfile could copy the ACL too, but would keep the entries inherited from the folder."""
    system = ctypes.CDLL(None, use_errno=True)
    system.acl_get_fd.restype = system.acl_init.restype = ctypes.c_void_p
    with source.open("rb") as old:
        acl = ctypes.c_void_p(system.acl_get_fd(old.fileno()) or system.acl_init(0))
        try:
            if system.acl_set_fd(descriptor, acl) or system.fcopyfile(
                old.fileno(), descriptor, None, _COPYFILE_XATTR
            ):
                raise OSError(code := ctypes.get_errno(), os.strerror(code))
        finally:
            system.acl_free(acl)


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
