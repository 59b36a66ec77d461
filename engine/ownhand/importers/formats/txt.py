"""Plain text: the file is one sample."""

from collections.abc import Iterator

import regex

from ownhand.importers.cleaning import typed
from ownhand.importers.file import File, require_size
from ownhand.importers.harvest import Found, Reason
from ownhand.importers.limits import MOST_SAMPLE_CHARACTERS
from ownhand.text.edits import Span

_SIGNATURE = regex.compile(r"\n-- (?:\n.*){1,10}\s*\Z")
# Google Docs marks each comment's place with a letter, and lists the comments after the text.
_COMMENTS = regex.compile(r"(?<=\n)\[a\]\S(?s:.*)")
_COMMENT_MARK = regex.compile(r"\[[a-z]{1,2}\]")


def read(file: File) -> Iterator[Found]:
    require_size(file.size, MOST_SAMPLE_CHARACTERS, "it would be one sample, and")
    cleaned = typed(file.text(), is_chat=False)
    if (comments := _COMMENTS.search(cleaned.text)) and "[a]" in cleaned.text[: comments.start()]:
        cleaned.cut_from(comments.start(), Reason.COMMENT)
        marks = _COMMENT_MARK.finditer(cleaned.text)
        listed = set(_COMMENT_MARK.findall(comments[0]))
        cleaned.cut_spans((Span(*m.span()), Reason.LAYOUT) for m in marks if m[0] in listed)
    cleaned.cut(_SIGNATURE, Reason.SIGNATURE)
    return cleaned.found(file.name)
