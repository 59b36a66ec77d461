"""Slack's export: a file of messages for each channel and day, and `users.json` with the names."""

from collections.abc import Iterator

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.formats import discord
from ownhand.importers.harvest import Account, Dropped, Found, Reason
from ownhand.importers.values import at, list_at, text_at, unescaped
from ownhand.text.decoding import with_newlines
from ownhand_resources import words

_USER_ID = regex.compile(r"[UW][A-Z\d]{6,}")
_MENTION = regex.compile(r"<[@#!][^<>]*+>")
_LINK = regex.compile(r"<(?=\w+:)(?:[^<>|]*+\|)?([^<>]*+)>")
_EMOJI = regex.compile(r":([\w+'-]++):(?::skin-tone-\d:)?")
_SAMPLED = 100


def holds(value: object) -> bool:
    return any(_is_user(entry) or _is_message(entry) for entry in _entries(value)[:_SAMPLED])


def read_posts(file: File, value: object) -> Iterator[Found]:
    for entry in file.each(_entries(value)):
        user, subtype = text_at(entry, "user"), text_at(entry, "subtype")
        is_typed = not subtype or subtype in words("importing", "slack_typed")
        if _is_user(entry):
            name = text_at(entry, "real_name") or text_at(entry, "profile", "real_name")
            yield Account(text_at(entry, "id"), _speaker(name, text_at(entry, "name")))
        elif is_typed and user not in ("", "USLACKBOT") and not at(entry, "bot_id"):
            speaker = _speaker(text_at(entry, "user_profile", "real_name"), user)
            yield from _own_words(entry).found(file.name, single_date(at(entry, "ts")), speaker)
        else:
            yield Dropped(text_at(entry, "text"), file.name, Reason.AUTOMATIC)


def _entries(value: object) -> list[object]:
    return list_at(value) or list_at(value, "messages")


def _is_message(entry: object) -> bool:
    has_sender = _USER_ID.fullmatch(text_at(entry, "user")) or at(entry, "bot_id")
    return bool(has_sender and text_at(entry, "type") == "message" and at(entry, "ts"))


def _is_user(entry: object) -> bool:
    is_named = text_at(entry, "name") and at(entry, "text") is None
    has_profile = at(entry, "real_name") or at(entry, "profile")
    return bool(is_named and has_profile and _USER_ID.fullmatch(text_at(entry, "id")))


def _speaker(name: str, account: str) -> str:
    return f"{name} <{account}>" if name else account


def _own_words(message: object) -> CleanedText:
    emoji = _emoji(message)
    marked = CleanedText(_LINK.sub(r"\1", with_newlines(text_at(message, "text"))))
    marked.cut(_MENTION, Reason.MENTION)
    text = _EMOJI.sub(lambda code: emoji.get(code[1]) or code[0], unescaped(marked.text))
    # Both services mark code and quotations in the same way.
    cleaned = discord.own_words(text)
    cleaned.removed += marked.removed
    return cleaned


def _emoji(message: object) -> dict[str, str]:
    """The text has an emoji's name, and only the message's blocks have its characters."""
    found, elements = {}, [*list_at(message, "blocks")]
    while elements:
        elements += list_at(element := elements.pop(), "elements")
        points = regex.findall(r"[\da-f]{2,5}", text_at(element, "unicode"))
        found[text_at(element, "name")] = "".join(chr(int(point, 16)) for point in points)
    return found
