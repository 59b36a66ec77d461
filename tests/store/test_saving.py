"""Who can read a file after it is saved."""

import ctypes
import errno
import os
import stat
import struct
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from ownhand import InputError
from ownhand.files import write_atomically
from ownhand.text.draft_files import open_text, save_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's ACLs")

ACL, DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"
# The owner may read and write, user 1234 may read, and the group and the others may do nothing.
ENTRIES = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
ONE_READER = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)


def access(path):
    status = path.stat()
    attributes = {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return status.st_uid, status.st_gid, status.st_mode, attributes


def set_acl(path, name):
    try:
        os.setxattr(path, name, ONE_READER)
    except OSError:
        pytest.skip("this file system has no ACLs")


def refuse(*_):
    raise OSError(errno.EPERM, "Operation not permitted")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("the old words")
    path.chmod(0o640)
    groups = [4321] if os.geteuid() == 0 else os.getgroups()
    os.chown(path, -1, max(groups, default=-1))
    return path


@pytest.mark.parametrize("may_chown", [True, False])
@pytest.mark.parametrize("acl", [None, "its own", "the folder's"])
def test_its_group_and_acl_stay(file, monkeypatch, acl, may_chown):
    if acl:
        set_acl(*((file, ACL) if acl == "its own" else (file.parent, DEFAULT_ACL)))
    if not may_chown:
        monkeypatch.setattr(os, "fchown", refuse)
    before = access(file)
    write_atomically(file, b"new")
    assert (file.read_bytes(), access(file)) == (b"new", before)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("text", [b"short", b"much longer than the old words"])
@pytest.mark.parametrize("kind", ["hardlink_to", "symlink_to"])
def test_its_links_stay(file, kind, text):
    getattr(link := file.with_name("link"), kind)(file)
    write_atomically(link, text)
    assert link.samefile(file) and file.read_bytes() == text


def test_a_failed_write_in_place_leaves_the_old_words(file, monkeypatch):
    file.with_name("link").hardlink_to(file)
    synced = []

    def sync(_):
        synced.append(True)
        if len(synced) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(InputError, match="No space"):
        write_atomically(file, b"much longer than the old words")
    assert file.read_text() == "the old words"


def test_a_copy_of_a_private_file_is_private(file):
    save_text("new", copy := file.with_name("copy.txt"), open_text(file)[1])
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


@pytest.mark.parametrize("fails_halfway", [False, True])
def test_windows_is_asked_to_replace_the_file(file, monkeypatch, fails_halfway):
    """With a stand-in for ReplaceFile, which is documented to fail with the old file gone."""

    def replace_file(old, new, *_):
        assert (Path(old).read_text(), Path(new).read_text()) == ("the old words", "new")
        Path(old).unlink() if fails_halfway else Path(new).replace(old)
        return not fails_halfway

    system = Mock(ReplaceFileW=Mock(side_effect=replace_file))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        for name, result in {
            "WinDLL": system,
            "get_last_error": 1176,
            "WinError": OSError(),
        }.items():
            patch.setattr(ctypes, name, Mock(return_value=result), raising=False)
        write_atomically(file, b"new")
    system.ReplaceFileW.assert_called_once()
    assert file.read_text() == "new" and list(file.parent.iterdir()) == [file]


def test_on_macos_a_new_file_gets_the_acl_and_is_renamed(file, monkeypatch):
    """With stand-ins for the system's functions."""
    results = {"acl_get_fd": 1234, "acl_set_fd": 0, "fcopyfile": 0}
    system = Mock(**{f"{name}.return_value": result for name, result in results.items()})
    before, old_inode = access(file), file.stat().st_ino
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(ctypes, "CDLL", Mock(return_value=system))
        write_atomically(file, b"new")
    assert system.acl_set_fd.call_args.args[1].value == 1234 and system.fcopyfile.called
    assert (file.read_text(), access(file)) == ("new", before) and file.stat().st_ino != old_inode
