"""A mailbox, read one message at a time. The standard `mailbox` cannot read from a zip."""

from collections.abc import Iterator
from pathlib import PurePosixPath

import regex

from ownhand.importers.file import File, Refusal, require_size
from ownhand.importers.formats import eml
from ownhand.importers.harvest import Found, Note
from ownhand.importers.limits import MOST_MAILBOX_BYTES

_ENVELOPE = (
    r"From (?:\S* +\w{3},? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) +\d\d?:\d\d.*|\S*@\S+ *|- *)\n"
)
_START = regex.compile(rf"\s*(?:{_ENVELOPE}[\w-]+:|From \S+ .*\n(?=(?:[\w-]+:.*\n){{2}}))")
_SEPARATOR = regex.compile(_ENVELOPE.encode())
_ESCAPED = regex.compile(rb">+From ")


def recognizes(file: File) -> bool:
    return bool(_START.match(file.start))


def read(file: File) -> Iterator[Found]:
    require_size(file.size, MOST_MAILBOX_BYTES)
    # Apple Mail saves a folder as “Junk.mbox/mbox”.
    name = PurePosixPath(file.name.removesuffix("/mbox")).stem
    folder = "" if file.is_named else name
    for number, message in enumerate(_messages(file), 1):
        try:
            yield from list(eml.read_message(message, file.name, folder))
        except Refusal as refusal:
            yield Note(f"message {number:,} was left out: {refusal}")


def _messages(file: File) -> Iterator[bytes]:
    lines = eml.byte_lines(file)
    envelope = next(line for line in lines if line.strip())
    message, done = bytearray(), 0
    for line in lines:
        if line.startswith(b"From ") and (line == envelope or _SEPARATOR.match(line)):
            done += len(message)
            file.done = min(done / file.size, 1.0)
            yield bytes(message)
            message.clear()
        else:
            message += line[1:] if line.startswith(b">") and _ESCAPED.match(line) else line
            require_size(len(message), subject="one of its messages")
    yield bytes(message)
