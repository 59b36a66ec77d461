"""One mail. Its sender is the speaker."""

import email
import email.policy
import io
from collections.abc import Iterator
from contextlib import suppress
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from email.utils import parseaddr

import regex

from ownhand.importers.cleaning import CleanedText, whole
from ownhand.importers.dates import single_date
from ownhand.importers.file import File, Refusal, require_size, text_of, too_deep
from ownhand.importers.harvest import Dropped, Found, Reason
from ownhand.importers.limits import MOST_FILE_BYTES
from ownhand.importers.mail import body, replies
from ownhand.importers.phrases import phrase
from ownhand.text.decoding import with_newlines

_HEADERS = regex.compile(r"\s*((?:[\w-]+:.*+(?:\n[ \t].*+)*+(?:\n|\Z))++)")
_FROM = regex.compile(r"^from:", regex.IGNORECASE | regex.MULTILINE)
_OTHER_HEADER = regex.compile(
    r"^(?:date|to|subject|message-id|mime-version|content-type):", regex.I | regex.M
)
# Thunderbird leaves a deleted mail in its file, with this bit of its status set.
_EXPUNGED = regex.compile(r"[0-9a-f]{3}[89a-f]", regex.IGNORECASE)
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_LONGEST_HEADER = 2000


def recognizes(file: File) -> bool:
    headers = _HEADERS.match(file.start)
    return bool(headers and _FROM.search(headers[1]) and _OTHER_HEADER.search(headers[1]))


def read(file: File) -> Iterator[Found]:
    require_size(file.size)
    return read_message(b"".join(byte_lines(file)), file.name)


def byte_lines(file: File) -> Iterator[bytes]:
    """Lines that end in a line feed. Each part of a mail names its own charset."""
    encoding = file.decoded_head.encoding
    is_wide = encoding.startswith(("utf_16", "utf_32"))
    source, target = (encoding, "utf-8") if is_wide else ("latin-1", "latin-1")
    doubled = b"\r\r\n" in file.head
    with io.TextIOWrapper(file.stream(), source, "replace", "\n" if doubled else None) as lines:
        while line := lines.readline(MOST_FILE_BYTES + 1):
            yield with_newlines(line).encode(target).removeprefix(_BYTE_ORDER_MARK)


def read_message(data: bytes, source: str, folder: str = "") -> Iterator[Found]:
    """`folder` is the name of the mailbox that it lies in."""
    try:
        message = email.message_from_bytes(data.lstrip())
    except RecursionError:
        raise too_deep() from None
    subject = _header(message, "subject")
    if reason := _discarded(message, folder):
        # Spam forges its sender, so it names no speaker.
        yield Dropped(subject or "A mail with no subject", source, reason)
        return
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise Refusal("it is cut short")
    speaker = _sender(message)
    attachments = list(body.attachments(message))
    has_mail = any(part.get_content_maintype() == "message" for part in attachments)
    for part in attachments:
        if part.get_content_maintype() == "message":
            yield Dropped("An attached mail", source, Reason.FORWARD, speaker)
        else:
            yield Dropped(part.get_content_type(), source, Reason.ATTACHMENT, speaker)
    cleaned = _own_words(message, subject, has_mail=has_mail)
    yield from cleaned.found(source, single_date(_header(message, "date")), speaker)


def _own_words(message: Message, subject: str, *, has_mail: bool) -> CleanedText:
    cleaned, may_be_wrapped = body.read(message)
    is_automatic = _header(message, "auto-submitted").lower().startswith("auto")
    if is_automatic or phrase("mail_automatic_subject").match(subject):
        return whole(cleaned.text or subject, Reason.AUTOMATIC)
    is_forward = bool(phrase("mail_forward_subject").match(subject))
    replies.cut_others(cleaned, is_forward=is_forward)
    is_located = has_mail or any(
        reason in (Reason.FORWARD, Reason.QUOTE) for _, reason in cleaned.removed
    )
    if is_forward and not is_located:
        # Nothing shows where the forwarded text begins.
        cleaned.cut_from(0, Reason.FORWARD)
    if may_be_wrapped:
        cleaned.text = body.unwrapped(cleaned.text)
    return cleaned


def _discarded(message: Message, folder: str) -> Reason | None:
    """Takeout puts all of Gmail in one file, with each mail's labels in the account's language."""
    labels = [label.strip(' "\\') for label in _header(message, "x-gmail-labels").split(",")]
    if any(map(phrase("mail_spam").fullmatch, [folder, *labels])):
        return Reason.SPAM
    is_expunged = _EXPUNGED.fullmatch(_header(message, "x-mozilla-status"))
    if is_expunged or any(map(phrase("mail_trash").fullmatch, [folder, *labels])):
        return Reason.DELETED
    return None


def _header(message: Message, name: str) -> str:
    return _unescaped(_raw_header(message, name))


def _raw_header(message: Message, name: str) -> str:
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")
    if not value.isascii():
        with suppress(Refusal):
            value = text_of(value.encode("ascii", "surrogateescape"))
    return " ".join(value[:_LONGEST_HEADER].split())


def _unescaped(value: str) -> str:
    return str(email.policy.default.header_factory("subject", value)) if "=?" in value else value


def _sender(message: Message) -> str:
    header = _raw_header(message, "from")
    name, address = "", ""
    with suppress(RecursionError):
        name, address = parseaddr(header)
    if "@" not in address:
        return _unescaped(header) or "(no sender)"
    return f"{_unescaped(name)} <{address.lower()}>" if name else address.lower()
