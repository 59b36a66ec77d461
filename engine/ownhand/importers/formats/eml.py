"""One mail. Its sender is the speaker."""

import email
import io
from collections.abc import Iterator
from contextlib import suppress
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr

import regex

from ownhand.importers import replies
from ownhand.importers.dates import single_date
from ownhand.importers.file import File, Refusal, require_size, too_deep
from ownhand.importers.formats import html
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.limits import MOST_FILE_BYTES, MOST_NESTING
from ownhand.importers.passage import Passage, whole
from ownhand.importers.phrases import phrase
from ownhand.text.decoding import guess_encoding, with_newlines

_HEADERS = regex.compile(r"\s*((?:[\w-]+:.*+(?:\n[ \t].*+)*+(?:\n|\Z))++)")
_FROM = regex.compile(r"^from:", regex.IGNORECASE | regex.MULTILINE)
_OTHER_HEADER = regex.compile(
    r"^(?:date|to|subject|message-id|mime-version|content-type):", regex.I | regex.M
)
_SOFT_BREAK = regex.compile(r"^(?!>|-- $)(.* )\n(?=[^>\n])", regex.MULTILINE)
_STUFFING = regex.compile(r"^ (?!>)", regex.MULTILINE)
_WESTERN = ("us-ascii", "ascii", "iso-8859-1", "latin1", "utf-8")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def recognizes(file: File) -> bool:
    headers = _HEADERS.match(file.start)
    return bool(headers and _FROM.search(headers[1]) and _OTHER_HEADER.search(headers[1]))


def read(file: File) -> Iterator[Found]:
    require_size(file.size)
    return read_message(b"".join(byte_lines(file)), file.name)


def byte_lines(file: File) -> Iterator[bytes]:
    """Lines that end in a line feed. Each part of a mail names its own charset."""
    encoding = guess_encoding(file.head)
    source, target = ("latin-1", "latin-1") if encoding == "utf-8" else (encoding, "utf-8")
    doubled = b"\r\r\n" in file.head
    with io.TextIOWrapper(file.stream(), source, "replace", "\n" if doubled else None) as lines:
        while line := lines.readline(MOST_FILE_BYTES + 1):
            yield with_newlines(line).encode(target).removeprefix(_BYTE_ORDER_MARK)


def read_message(data: bytes, source: str) -> Iterator[Found]:
    try:
        message = email.message_from_bytes(data.lstrip())
    except RecursionError:
        raise too_deep() from None
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise Refusal("it is cut short")
    speaker = _sender(message)
    parts = list(_leaves(message))
    passage = _body(parts)
    subject = _header(message, "subject")
    is_forward = bool(phrase("mail_forward_subject").match(subject))
    is_automatic = _header(message, "auto-submitted").lower().startswith("auto")
    if is_automatic or phrase("mail_automatic_subject").match(subject):
        passage = whole(passage.text or subject, Reason.AUTOMATIC)
    replies.cut_others(passage, is_forward=is_forward)
    is_located = any(part.get_content_maintype() == "message" for part in parts) or any(
        reason in (Reason.FORWARD, Reason.QUOTE) for _, reason in passage.removed
    )
    if is_forward and not is_located:
        # Nothing shows where the forwarded text begins.
        passage.cut_from(0, Reason.FORWARD)
    for part in parts:
        if part.get_content_maintype() == "message":
            yield Dropped("An attached mail", source, Reason.FORWARD, speaker)
        elif _is_attachment(part):
            yield Dropped(part.get_content_type(), source, Reason.ATTACHMENT, speaker)
    yield from passage.found(source, single_date(_header(message, "date")), speaker)


def _leaves(part: Message, depth: int = 0) -> Iterator[Message]:
    if depth > MOST_NESTING:
        raise too_deep()
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in part.get_payload():
            assert isinstance(child, Message)
            yield from _leaves(child, depth + 1)
    else:
        yield part


def _is_attachment(part: Message) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return (
        not is_text or part.get_content_disposition() == "attachment" or bool(part.get_filename())
    )


def _body(parts: list[Message]) -> Passage:
    """The plain part, else the HTML."""
    bodies = [part for part in parts if not _is_attachment(part)]
    for part in sorted(bodies, key=lambda part: part.get_content_subtype() != "plain"):
        payload = part.get_payload(decode=True)
        assert isinstance(payload, bytes)
        text = with_newlines(_decoded(payload, part.get_content_charset()))
        if not text.strip():
            continue
        if part.get_content_subtype() == "html":
            return html.fragment(text)
        if str(part.get_param("format")).lower() == "flowed":
            end = -1 if str(part.get_param("delsp")).lower() == "yes" else None
            text = _unflowed(text, end)
        return Passage(text)
    return Passage("")


def _unflowed(text: str, end: int | None) -> str:
    return _SOFT_BREAK.sub(lambda line: line[1][:end], _STUFFING.sub("", text))


def _decoded(data: bytes, charset: str | None) -> str:
    """Western labels are often wrong, so for them the bytes decide."""
    for encoding in ("utf-8",) if charset is None or charset in _WESTERN else (charset, "utf-8"):
        with suppress(LookupError, ValueError):
            return data.decode(encoding)
    is_damaged_utf8 = not data.decode("utf-8", "ignore").isascii()
    return data.decode("utf-8" if is_damaged_utf8 else "cp1252", "replace")


def _header(message: Message, name: str) -> str:
    return _unescaped(_raw_header(message, name))


def _raw_header(message: Message, name: str) -> str:
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return " ".join(_decoded(value.encode("ascii", "surrogateescape"), None)[:2000].split())


def _unescaped(value: str) -> str:
    with suppress(HeaderParseError):
        return "".join(
            word if isinstance(word, str) else _decoded(word, charset)
            for word, charset in decode_header(value)
        )
    return value


def _sender(message: Message) -> str:
    header = _raw_header(message, "from")
    name, address = "", ""
    with suppress(RecursionError):
        name, address = parseaddr(header)
    if "@" not in address:
        return _unescaped(header) or "(no sender)"
    return f"{_unescaped(name)} <{address.lower()}>" if name else address.lower()
