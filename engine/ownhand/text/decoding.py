"""Reads text as people's editors save it."""

import codecs
from pathlib import Path

import regex

from ownhand.errors import InputError

EXPORT_SIGNATURE = b"Ownhand profile"
"""The first line of an exported profile, which must never be read as writing."""
MOST_BYTES = 20_000_000
NOT_TEXT = "it is not text in UTF-8, UTF-16 or Windows-1252"
_SAMPLED = 100_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_BINARY = regex.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = regex.compile(r"\r\r?\n|\r")
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes, name: str) -> str:
    """By the byte order mark, else UTF-8, else Windows-1252. Line ends stay as they are."""
    return decode_with_encoding(data, name)[0]


def decode_with_encoding(data: bytes, name: str) -> tuple[str, str]:
    """The text and its codec: `byte_order_mark(data) + text.encode(codec)` is `data` again."""
    if len(data) > MOST_BYTES:
        raise InputError(f"Cannot read {name}: it is larger than {MOST_BYTES // 10**6} MB.")
    if data.startswith(_DOCUMENTS):
        raise InputError(f"Cannot read {name}: it is a document or archive. Save it as plain text.")
    decoded = try_decoding(data)
    if decoded is None or is_binary(decoded[0]):
        raise InputError(f"Cannot read {name}: {NOT_TEXT}.")
    return decoded


def try_decoding(data: bytes) -> tuple[str, str] | None:
    """As `decode_with_encoding`, at any size and with any control characters."""
    mark = byte_order_mark(data)
    for encoding in [_MARKS[mark]] if mark else _candidates(data):
        try:
            return data[len(mark) :].decode(encoding), encoding
        except UnicodeDecodeError:
            continue
    return None


def byte_order_mark(data: bytes) -> bytes:
    return next((mark for mark in _MARKS if data.startswith(mark)), b"")


def guess_encoding(start: bytes) -> str:
    """From a file's first bytes alone. Windows-1252 passes as UTF-8 here."""
    mark = byte_order_mark(start)
    return _MARKS[mark] if mark else _candidates(start)[0]


def is_binary(text: str) -> bool:
    return _BINARY.search(text) is not None


def with_newlines(text: str) -> str:
    """Every kind of line end as a line feed."""
    return _LINE_END.sub("\n", text) if "\r" in text else text


def _candidates(data: bytes) -> list[str]:
    # English in UTF-16 has a zero in every other byte.
    start = data[:_SAMPLED]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > 0.35 * len(start):
            return [encoding]
    # Damaged UTF-8 would pass as Windows-1252, and come out garbled.
    is_partly_utf8 = not data.decode("utf-8", "ignore").isascii()
    return ["utf-8"] if is_partly_utf8 else ["utf-8", "cp1252"]
