"""Reads text as people's editors save it."""

import codecs
import math
from dataclasses import dataclass, field
from pathlib import Path

import regex
from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

from ownhand.errors import InputError

EXPORT_SIGNATURE = b"Ownhand profile"
"""The first line of an exported profile, which must never be read as writing."""
MOST_BYTES = 20_000_000
NOT_TEXT = "it is not text in UTF-8, UTF-16 or Windows-1252"
# A file that claims one of these is as often in another, so its bytes decide.
_UNRELIABLE_LABELS = ("ascii", "latin_1", "cp1252", "utf_8", "utf_16", "utf_16_le", "utf_16_be")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf_32_le",
    codecs.BOM_UTF32_BE: "utf_32_be",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
    codecs.BOM_UTF8: "utf_8",
}
_BINARY = regex.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = regex.compile(r"\r\r?\n|\r")
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Decoded:
    """A text, and how it was saved: `mark + text.encode(encoding)` gives the same bytes again."""

    text: str = field(repr=False)
    encoding: str = "utf_8"
    mark: bytes = b""


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes, name: str) -> str:
    """Line ends stay as they are."""
    return decode_plain_text(data, name).text


def decode_plain_text(data: bytes, name: str) -> Decoded:
    if len(data) > MOST_BYTES:
        raise InputError(f"Cannot read {name}: it is larger than {MOST_BYTES // 10**6} MB.")
    if data.startswith(_DOCUMENTS):
        raise InputError(f"Cannot read {name}: it is a document or archive. Save it as plain text.")
    decoded = decode_bytes(data)
    if decoded is None or is_binary(decoded.text):
        raise InputError(f"Cannot read {name}: {NOT_TEXT}.")
    return decoded


def decode_bytes(data: bytes, label: str | None = None) -> Decoded | None:
    """Where all bytes become text. `label` is the encoding that a mail or a page says it is in."""
    declared = iana_name(label or "ascii", strict=False)
    encodings = [
        *("utf_32", "utf_16"),
        *([] if declared in _UNRELIABLE_LABELS else [declared]),
        *(["utf_16_le", "utf_16_be"] if data.count(0) > len(data) / 3 else ["utf_8", "cp1252"]),
    ]
    # The library's own ranking takes short UTF-8 such as “§” for Windows-1252, so ours decides.
    fitting = from_bytes(
        data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(
        fitting,
        key=lambda it: (not it.bom, it.encoding == "cp1252", it.encoding != declared, it.chaos),
        default=None,
    )
    # Damaged UTF-8 would pass as Windows-1252, and come out garbled.
    if match is None or (match.encoding == "cp1252" and not data.decode(errors="ignore").isascii()):
        return None
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    return Decoded(str(match), _MARKS.get(mark, match.encoding), mark)


def is_binary(text: str) -> bool:
    return _BINARY.search(text) is not None


def with_newlines(text: str) -> str:
    """Every kind of line end as a line feed."""
    return _LINE_END.sub("\n", text) if "\r" in text else text
