"""The JSON that Facebook, Messenger and Instagram give: chats, and Instagram's posts and comments.

Facebook's posts and comments need no reader of their own.
"""

from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher

import regex

from ownhand.importers.cleaning import CleanedText, typed, whole
from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.harvest import Found, Reason, folded
from ownhand.importers.phrases import is_foreign, phrase
from ownhand.importers.values import at, list_at, text_at
from ownhand.text.decoding import with_newlines

_MEDIA = ("photos", "videos", "audio_files", "files", "gifs", "sticker", "share", "media")
_EMOJI = regex.compile(r"\p{Extended_Pictographic}")
_SAMPLED = 100
_EDITED = " (edited)"
_EDITABLE_MS = 15 * 60 * 1000
_LEAST_LIKENESS, _COMPARED = 0.6, 200


def repaired(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character of its own. No typed text looks like that."""
    if not text.isascii():
        with suppress(UnicodeError):
            return text.encode("latin-1").decode("utf-8")
    return text


def holds(value: object) -> bool:
    is_chat = any(map(_sender, list_at(value, "messages")[:_SAMPLED]))
    return (is_chat and at(value, "participants") is not None) or any(
        _caption(entry) for entry in _entries(value)[:_SAMPLED]
    )


def read_posts(file: File, value: object) -> Iterator[Found]:
    messages, replaced = list_at(value, "messages"), set()
    for number, message in enumerate(file.each(messages)):
        if _text(message).endswith(_EDITED):
            replaced.add(_earlier_version(messages, number))
        cleaned = (
            whole(_text(message), Reason.DUPLICATE) if number in replaced else _own_words(message)
        )
        date = single_date(at(message, "timestamp_ms") or at(message, "timestamp"))
        yield from cleaned.found(file.name, date, _sender(message) or "(no name)")
    for entry in file.each(_entries(value)):
        if caption := _caption(entry):
            cleaned = typed(with_newlines(caption[0]))
            cleaned.cut_leading_mentions()
            yield from cleaned.found(file.name, single_date(caption[1]))


def _sender(message: object) -> str:
    """An end-to-end encrypted chat is saved with other names for its fields."""
    return text_at(message, "sender_name") or text_at(message, "senderName")


def _text(message: object) -> str:
    return with_newlines(text_at(message, "content") or text_at(message, "text"))


def _earlier_version(messages: list[object], edited: int) -> int | None:
    """Instagram lists an edit as a new message, newest first, and does not say of which one."""
    new, time = _text(messages[edited])[:_COMPARED], at(messages[edited], "timestamp_ms")
    new, likeness = new.removesuffix(_EDITED), {}
    for number, message in enumerate(messages[edited + 1 : edited + _SAMPLED], edited + 1):
        sent, old = at(message, "timestamp_ms"), _text(message).removesuffix(_EDITED)[:_COMPARED]
        if not (isinstance(time, int) and isinstance(sent, int)) or time - sent > _EDITABLE_MS:
            break
        if old and folded(_sender(message)) == folded(_sender(messages[edited])):
            ratio = SequenceMatcher(None, old, new, autojunk=False).ratio()
            if ratio >= _LEAST_LIKENESS or new.startswith(old):
                likeness[number] = ratio
    return max(likeness, key=likeness.__getitem__, default=None)


def _own_words(message: object) -> CleanedText:
    text = _text(message).removesuffix(_EDITED)
    has_media = any(at(message, key) for key in _MEDIA)
    if at(message, "is_unsent") or at(message, "isUnsent"):
        return whole(text or "An unsent message", Reason.DELETED)
    if has_media and (not text or _is_notice(text, _sender(message))):
        return whole(text or "A picture, a file or a link", Reason.ATTACHMENT)
    is_event = at(message, "call_duration") is not None or at(message, "users") is not None
    # Instagram ends the notice of a reaction with a space, in every language.
    is_reaction = text.endswith(" ") and _EMOJI.search(text) and is_foreign(text)
    if is_event or is_reaction or phrase("meta_notice").fullmatch(text):
        return whole(text, Reason.AUTOMATIC)
    return typed(text)


def _is_notice(text: str, sender: str) -> bool:
    """“Ana sent an attachment.” stands where the words of a message would."""
    is_about_sender = text.partition(" ")[0] in ("You", sender.partition(" ")[0])
    is_short = text.endswith(".") and len(text.split()) <= 7
    return is_short and (is_foreign(text) or (is_about_sender and " sent " in text))


def _entries(value: object) -> list[object]:
    if isinstance(value, dict) and len(value) == 1:
        value = next(iter(value.values()))
    return list_at(value)


def _caption(entry: object) -> tuple[str, object] | None:
    """The words of an Instagram comment or post, and their time."""
    fields = at(entry, "string_map_data")
    if comment := text_at(fields, "Comment", "value"):
        return comment, at(fields, "Time", "timestamp")
    # A post of several pictures has its caption outside them.
    media = [it for it in list_at(entry, "media") if at(it, "creation_timestamp") and at(it, "uri")]
    titled = next((it for it in (entry, *media) if media and text_at(it, "title")), None)
    return (text_at(titled, "title"), at(media[0], "creation_timestamp")) if titled else None
