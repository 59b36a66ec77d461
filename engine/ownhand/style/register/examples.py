"""A few words of someone's writing, to show a feature in use."""

from dataclasses import dataclass

import regex

from ownhand.text.edits import Span

_REACH = 40
# Whole words, on the match's own line.
_BEFORE = regex.compile(rf"(?r)(?<!\S)[^\r\n]{{0,{_REACH}}}")
_AFTER = regex.compile(rf"[^\r\n]{{0,{_REACH}}}(?!\S)")
_SPACE = regex.compile(r"\s+")


@dataclass(frozen=True, repr=False)
class Example:
    before: str
    match: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}[{self.match}]{self.after}"


def example_at(text: str, span: Span) -> Example:
    before, after = _BEFORE.match(text, 0, span.start), _AFTER.match(text, span.end)
    start, end = before.start() if before else span.start, after.end() if after else span.end
    opening = "" if text[start - 1 : start] in ("", "\n") else "…"
    closing = "" if text[end : end + 1] in ("", "\r", "\n") else "…"
    return Example(
        opening + text[start : span.start].lstrip(),
        _SPACE.sub(" ", span.of(text)),
        text[span.end : end].rstrip() + closing,
    )
