"""Lists the files of a folder or a zip. Nothing is ever unpacked to disk."""

import io
import os
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from ownhand.importers import limits
from ownhand.importers.file import Allowance, File, Refusal

_ENCRYPTED = 0x1
# The other methods can expand without bound in a single read.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_TOO_MANY = f"it holds more than {limits.MOST_FILES:,} files"


def named_file(path: Path) -> File:
    file = _on_disk(path, path.name)
    file.is_named = True
    return file


def folder_files(folder: Path) -> Iterator[File]:
    """What cannot be listed or opened is still given, as a file that says why when opened."""
    top, errors, count = folder.resolve().name, list[OSError](), 0
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        count += len(names)
        if count > limits.MOST_FILES:
            raise Refusal(_TOO_MANY)
        for name in sorted(name for name in names if not _is_hidden(name)):
            path = Path(parent, name)
            yield _on_disk(path, f"{top}/{path.relative_to(folder).as_posix()}")
    for error in errors:
        yield File(top, _legible(error.filename), 0, partial(_fail, error))


def is_zip(file: File) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def zip_files(file: File) -> Iterator[dict[str, File]]:
    """The files by their path in the zip. They can be read until the block ends."""
    if file.zip_depth >= limits.MOST_ZIP_DEPTH:
        raise Refusal(f"it nests more than {limits.MOST_ZIP_DEPTH} zips in one another")
    allowance = file.allowance or Allowance(
        limits.FREE_EXPANSION_BYTES + limits.MOST_EXPANSION * file.size
    )
    # Seeking within a zipped file would unpack it again each time.
    stream = io.BytesIO(file.data()) if file.zip_depth else file.open()
    with stream, zipfile.ZipFile(stream) as archive:
        if len(archive.infolist()) > limits.MOST_FILES:
            raise Refusal(_TOO_MANY)
        entries = {
            path: entry
            for entry in archive.infolist()
            for path in [entry.filename.replace("\\", "/")]
            if not path.endswith("/") and not any(map(_is_hidden, path.split("/")))
        }
        if entries and all(entry.flag_bits & _ENCRYPTED for entry in entries.values()):
            raise _locked()
        yield {
            path: File(
                f"{file.name}/{path}",
                f"{file.place}/{path}",
                entry.file_size,
                partial(_open_entry, archive, entry),
                zip_depth=file.zip_depth + 1,
                allowance=allowance,
            )
            for path, entry in sorted(entries.items())
        }


def _open_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise _locked()
    if entry.compress_type not in _METHODS:
        raise Refusal("it is packed by an unusual method. Unpack the zip, and add the folder")
    return archive.open(entry)


def _locked() -> Refusal:
    return Refusal("it is protected by a password. Unpack the zip, and add the folder")


def _on_disk(path: Path, name: str) -> File:
    name, place = _legible(name), _legible(str(path))
    try:
        status = path.stat()
    except OSError as error:
        return File(name, place, 0, partial(_fail, error))
    if not stat.S_ISREG(status.st_mode):
        # Opening a pipe could wait for ever.
        return File(name, place, 0, partial(_fail, Refusal("it is not an ordinary file")))
    return File(name, place, status.st_size, lambda: path.open("rb"))


def _fail(error: Exception) -> IO[bytes]:
    raise error


def _is_hidden(name: str) -> bool:
    """Dot files, macOS's resource forks and Word's lock files."""
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _legible(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "replace")
