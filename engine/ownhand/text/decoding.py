"""Reads text as people's editors save it."""

import codecs
from pathlib import Path

import regex

from ownhand.errors import InputError

MOST_BYTES = 20_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_BINARY = regex.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes, name: str) -> str:
    """By the byte order mark, else UTF-8, else Windows-1252. Line ends stay as they are."""
    if len(data) > MOST_BYTES:
        raise InputError(f"Cannot read {name}: it is larger than {MOST_BYTES // 10**6} MB.")
    if data.startswith(_DOCUMENTS):
        raise InputError(f"Cannot read {name}: it is a document or archive. Save it as plain text.")
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _BINARY.search(text):
            return text
    raise InputError(f"Cannot read {name}: it is not text in UTF-8, UTF-16 or Windows-1252.")


def _candidates(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    # English in UTF-16 has a zero in every other byte.
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if data[offset::2].count(0) > 0.35 * len(data):
            return [encoding]
    # Damaged UTF-8 would pass as Windows-1252, and come out garbled.
    is_partly_utf8 = not data.decode("utf-8", "ignore").isascii()
    return ["utf-8"] if is_partly_utf8 else ["utf-8", "cp1252"]
