"""Discord's data package: `messages.json` or `messages.csv`, which hold only the user's own."""

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.harvest import Reason

_LONG_QUOTE = regex.compile(r"^>>> (?s:.*)", regex.MULTILINE)
_MARKUP = regex.compile(r"<(?:a?:\w+:|@[!&]?|#|/[\w -]+:)\d+>|<t:\d+(?::\w)?>|@(?:everyone|here)\b")


def owns(keys: set[str]) -> bool:
    return "contents" in keys or {"content", "timestamp", "attachments"} <= keys


def own_words(text: str) -> CleanedText:
    cleaned = CleanedText(text)
    cleaned.cut_code()
    cleaned.cut(_LONG_QUOTE, Reason.QUOTE)
    cleaned.cut_quoted_lines()
    cleaned.cut_pasted_chat(with_following_lines=True)
    cleaned.cut(_MARKUP, Reason.MENTION)
    return cleaned
