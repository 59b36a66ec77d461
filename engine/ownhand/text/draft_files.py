"""Opens and saves a draft's own file, in the encoding and with the line ends that it came with."""

import hashlib
import os
import stat
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import regex

from ownhand.errors import InputError
from ownhand.files import write_atomically
from ownhand.text.decoding import MOST_BYTES, Decoded, decode_plain_text
from ownhand.text.surrogates import without_surrogates

# The editor makes a new line of each of these.
_LINE_END = regex.compile("(\r\n|[\r\n\u2028\u2029\ufdd0\ufdd1])")


@dataclass(frozen=True)
class Origin:
    """The file that a draft was opened from or saved to, as it was then."""

    path: Path
    digest: bytes


class ChangedOutsideError(InputError):
    """Saving would overwrite what another program wrote."""


class NarrowEncodingError(InputError):
    """The file's encoding cannot hold the text."""


def open_text(path: Path) -> tuple[str, Origin]:
    """The text, with LF for every line end."""
    data = _read(path)
    text = decode_plain_text(data, str(path)).text
    return _LINE_END.sub("\n", text), _origin(path, data)


def save_text(
    text: str, path: Path, origin: Origin | None, *, overwrite: bool = False, as_utf8: bool = False
) -> Origin:
    """Write `text` to `path` in the manner of the file at `origin`; with none, as UTF-8."""
    old = Decoded("")
    if origin is not None and origin.path.is_file():
        data = _read(origin.path)
        if not overwrite and origin.path == path.absolute() and _origin(path, data) != origin:
            raise ChangedOutsideError(f"Another program has changed {path} since it was opened.")
        # If it has been replaced by something that is not text, it has no manner to keep.
        with suppress(InputError):
            old = decode_plain_text(data, str(path))
    if as_utf8:
        old = Decoded(old.text)
    try:
        data = old.mark + _with_line_ends(without_surrogates(text), old.text).encode(old.encoding)
    except UnicodeEncodeError:
        raise NarrowEncodingError(
            f"{path} is in Windows-1252, which lacks some characters of the draft."
        ) from None
    write_atomically(path, data, is_private=not path.exists() and _is_private(origin))
    return _origin(path, data)


def _is_private(origin: Origin | None) -> bool:
    """A copy of a file that not everyone may read is for its writer alone."""
    return bool(origin and origin.path.is_file() and not origin.path.stat().st_mode & stat.S_IROTH)


def _with_line_ends(text: str, old: str) -> str:
    """A line that was in the file ends as it did there, and a new one as most of them did."""
    parts = _LINE_END.split(old)
    usual = Counter(end for end in parts[1::2] if end in ("\n", "\r\n", "\r")).most_common(1)
    default = usual[0][0] if usual else os.linesep
    ends: defaultdict[str, deque[str]] = defaultdict(deque)
    for line, end in zip(parts[::2], parts[1::2], strict=False):
        ends[line].append(end)
    *lines, last = text.split("\n")
    written: list[str] = []
    for line in lines:
        end = ends[line].popleft() if ends.get(line) else default
        # CR and then LF would be read back as one line end.
        is_joined = not line and end == "\n" and bool(written) and written[-1].endswith("\r")
        written.append(line + ("\r" if is_joined else end))
    return "".join(written) + last


def _read(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot read {path}: it is not an ordinary file.")
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def _origin(path: Path, data: bytes) -> Origin:
    return Origin(path.absolute(), hashlib.sha256(data).digest())
