"""Reddit's `comments.csv` and `posts.csv`: Markdown in the column `body`."""

import regex

from ownhand.importers.formats.markdown import cut_blocks
from ownhand.importers.harvest import Reason
from ownhand.importers.passage import Passage

_DELETED = regex.compile(r"\s*\[ ?(?:deleted|removed)(?: by [\w ]+?)? ?\]\s*", regex.IGNORECASE)
# The editor's own way of writing an empty line, and a picture.
_SPACER = regex.compile(r"^(?:&#x200B;|\u200b|&nbsp;) *$", regex.MULTILINE)
_PICTURE = regex.compile(r"!\[(?:gif|img)\]\([^)\n]{1,200}\)")


def owns(keys: set[str]) -> bool:
    return not keys.isdisjoint({"subreddit", "permalink"}) and not keys.isdisjoint(
        {"body", "selftext"}
    )


def is_deleted(text: str) -> bool:
    return bool(_DELETED.fullmatch(text))


def own_words(text: str) -> Passage:
    passage = Passage(text.replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&"))
    cut_blocks(passage)
    passage.cut(_SPACER, Reason.LAYOUT)
    passage.cut(_PICTURE, Reason.ATTACHMENT)
    return passage
