"""A run of characters is shown to a reader as the words that it lies in."""

import regex

from ownhand.text.edits import Span

_LETTERS = regex.compile(r"[\w'’]*")
_LETTERS_BEFORE = regex.compile(r"(?r)[\w'’]*")


def whole_words(text: str, span: Span) -> Span:
    """Without the space around them."""
    found = span.of(text)
    start, end = span.start + len(found) - len(found.lstrip()), span.start + len(found.rstrip())
    if start >= end:
        return span
    before = _LETTERS_BEFORE.match(text, 0, start) if text[start].isalnum() else None
    after = _LETTERS.match(text, end) if text[end - 1].isalnum() else None
    return Span(before.start() if before else start, after.end() if after else end)
