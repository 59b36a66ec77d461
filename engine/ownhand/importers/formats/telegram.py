"""Telegram Desktop's `result.json`, for one chat or for all."""

from collections import Counter
from collections.abc import Iterator

from ownhand.importers.cleaning import CleanedText, whole
from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.harvest import Dropped, Found, Reason, folded
from ownhand.importers.values import at, list_at, text_at
from ownhand.text.edits import Span

_PARTS = {
    "code": Reason.CODE,
    "pre": Reason.CODE,
    "blockquote": Reason.QUOTE,
    "expandable_blockquote": Reason.QUOTE,
    "bot_command": Reason.AUTOMATIC,
}


def holds(value: object) -> bool:
    return any(
        at(message, "text") is not None
        and any(at(message, key) is not None for key in ("from", "from_id", "actor"))
        for message in _messages(value)[:100]
    )


def read_posts(file: File, value: object) -> Iterator[Found]:
    messages = _messages(value)
    senders = dict(map(_sender, messages))
    namesakes = Counter(map(folded, senders.values()))
    for message in file.each(messages):
        if text_at(message, "type").lower() == "service":
            yield Dropped(text_at(message, "action"), file.name, Reason.AUTOMATIC)
            continue
        account = _sender(message)[0]
        name = senders[account]
        speaker = name if namesakes[folded(name)] == 1 else f"{name} <{account}>"
        yield from _own_words(message).found(file.name, single_date(at(message, "date")), speaker)


def _messages(value: object) -> list[object]:
    chats = [value, *list_at(value, "chats", "list"), *list_at(value, "left_chats", "list")]
    return [message for chat in chats for message in list_at(chat, "messages")]


def _sender(message: object) -> tuple[str, str]:
    """The account and its name. A deleted account has none."""
    name = text_at(message, "from") or text_at(message, "from", "name")
    return str(at(message, "from_id") or name), name or "(no name)"


def _own_words(message: object) -> CleanedText:
    pieces, cuts, length = [], [], 0
    for part in list_at(message, "text") or [text_at(message, "text")]:
        pieces.append(text_at(part) or text_at(part, "text"))
        if reason := _PARTS.get(text_at(part, "type").lower()):
            cuts.append((Span(length, length + len(pieces[-1])), reason))
        length += len(pieces[-1])
    cleaned = CleanedText("".join(pieces))
    # The field is there, but null, when the first sender's account is gone.
    if isinstance(message, dict) and "forwarded_from" in map(str.lower, message):
        return whole(cleaned.text, Reason.FORWARD)
    if at(message, "via_bot"):
        return whole(cleaned.text, Reason.AUTOMATIC)
    cleaned.cut_spans(cuts)
    cleaned.cut_quoted_lines()
    cleaned.cut_pasted_chat(with_following_lines=True)
    return cleaned
