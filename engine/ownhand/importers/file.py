"""A file on disk or inside a zip, and the ways in which it can be refused."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, TypeVar

from ownhand.errors import InputError
from ownhand.importers.limits import MOST_FILE_BYTES, MOST_NESTING
from ownhand.text.decoding import NOT_TEXT, Decoded, decode_bytes, is_binary, with_newlines

_HEAD_BYTES = 64_000
T = TypeVar("T")


class Refusal(InputError):
    """The message is the cause alone, and follows “Cannot read NAME:”."""


class NotWriting(Refusal):
    """An error for a file that the user named, but expected among the files of a folder."""


def too_deep() -> Refusal:
    return Refusal(f"it is nested more than {MOST_NESTING} levels deep")


def require_size(size: int, most: int = MOST_FILE_BYTES, subject: str = "it") -> None:
    if size > most:
        raise Refusal(f"{subject} is larger than {most // 10**6:,} MB")


def text_of(data: bytes, label: str | None = None) -> str:
    """With line feeds. `label` is the encoding that it says it is in."""
    if (decoded := decode_bytes(data, label)) is None:
        raise Refusal(f"{NOT_TEXT}, or it is damaged")
    return with_newlines(decoded.text)


@dataclass
class Allowance:
    """The bytes that a zip, with the zips inside it, may still expand to."""

    left: int


@dataclass(eq=False)
class File:
    name: str
    """The source of its samples: its name, after that of the folder or zip that it came in."""
    place: str
    """Where the user can find it."""
    size: int
    open: Callable[[], IO[bytes]]
    is_named: bool = False
    """The user chose this very file."""
    is_draft: bool = False
    """It is opened to be edited, so its quotations and code stay."""
    zip_depth: int = 0
    allowance: Allowance | None = None
    done: float = 0.0
    """The share that its reader has been through."""

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD_BYTES)

    @cached_property
    def decoded_head(self) -> Decoded:
        """Byte for byte if it is not in one encoding, as a mailbox or an old page need not be."""
        head = self.head
        if len(head) == _HEAD_BYTES:
            # Four bytes of ASCII at a multiple of four begin a character in every encoding.
            ends = (at for at in range(_HEAD_BYTES - 4, 0, -4) if head[at : at + 4].isascii())
            head = head[: next(ends, None)]
        return decode_bytes(head) or Decoded(head.decode("latin_1"), "latin_1")

    @cached_property
    def start(self) -> str:
        """The first lines, by which a format is recognized."""
        return with_newlines(self.decoded_head.text).lstrip("\ufeff")

    def stream(self) -> IO[bytes]:
        """For reading to the end, which counts against the zip that the file is in."""
        if self.allowance is not None:
            if self.size > self.allowance.left:
                raise Refusal("it expands to far more than any real export of this size")
            self.allowance.left -= self.size
        return self.open()

    def data(self) -> bytes:
        require_size(self.size)
        with self.stream() as stream:
            return stream.read(self.size)

    def text(self, label: str | None = None) -> str:
        text = text_of(self.data(), label)
        if is_binary(text):
            raise Refusal(f"{NOT_TEXT}, or it is damaged")
        return text.lstrip("\ufeff").removesuffix("\x1a")

    def forget(self) -> None:
        """Free its first lines: a folder can have a great many files."""
        for name in ("head", "decoded_head", "start"):
            vars(self).pop(name, None)

    def each(self, parts: Sequence[T]) -> Iterator[T]:
        for number, part in enumerate(parts):
            self.done = number / len(parts)
            yield part
