"""Who can read a file after it is saved."""

import errno
import os
import stat
import struct
import sys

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
