"""Reddit's `comments.csv` and `posts.csv`: Markdown in the column `body`, under a `title`."""

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.formats.markdown import OUTSIDE_CODE, cut_blocks
from ownhand.importers.harvest import Reason
from ownhand.importers.values import unescaped

_DELETED = regex.compile(r"\s*\[ ?(?:deleted|removed)(?: by [\w ]+?)? ?\]\s*", regex.IGNORECASE)
# The editor's own way of writing an empty line, and a picture.
_SPACER = regex.compile(r"^(?:&#x200B;|\u200b|&nbsp;) *$", regex.MULTILINE)
_PICTURE = regex.compile(r"!\[(?:gif|img)\]\([^)\n]{1,200}\)")
# The editor escapes each mark that could be taken for Markdown. A shrug's arm was typed.
_ESCAPE = regex.compile(rf"{OUTSIDE_CODE}(?!(?<=¯)\\_\()\\([!-/:-@\[-`{{-~])")


def owns(keys: set[str]) -> bool:
    return not keys.isdisjoint({"subreddit", "permalink"}) and not keys.isdisjoint(
        {"body", "selftext"}
    )


def is_deleted(text: str) -> bool:
    return bool(_DELETED.fullmatch(text))


def add_title(body: CleanedText, title: str) -> None:
    """Many posts are a title and nothing else."""
    if is_deleted(title):
        body.removed.append((title, Reason.DELETED))
    else:
        body.text = f"{unescaped(title)}\n\n{body.text.strip()}"


def own_words(text: str) -> CleanedText:
    cleaned = CleanedText(unescaped(text))
    cut_blocks(cleaned)
    cleaned.cut(_SPACER, Reason.LAYOUT)
    cleaned.cut(_PICTURE, Reason.ATTACHMENT)
    cleaned.text = _ESCAPE.sub(r"\1", cleaned.text).replace("&#x20;", " ")
    return cleaned
