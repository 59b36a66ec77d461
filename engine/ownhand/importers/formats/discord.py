"""Discord's data package: `messages.json` or `messages.csv`, which hold only the user's own."""

import regex

from ownhand.importers.harvest import Reason
from ownhand.importers.passage import Passage

_LONG_QUOTE = regex.compile(r"^>>> (?s:.*)", regex.MULTILINE)
_MARKUP = regex.compile(r"<(?:a?:\w+:|@[!&]?|#|/[\w -]+:)\d+>|<t:\d+(?::\w)?>|@(?:everyone|here)\b")


def owns(keys: set[str]) -> bool:
    return "contents" in keys or {"content", "timestamp", "attachments"} <= keys


def own_words(text: str) -> Passage:
    passage = Passage(text)
    passage.cut_code()
    passage.cut(_LONG_QUOTE, Reason.QUOTE)
    passage.cut_quoted_lines()
    passage.cut(_MARKUP, Reason.MENTION)
    return passage
