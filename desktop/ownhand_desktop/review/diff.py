"""A word diff, made from edits and so exact."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from ownhand.text.edits import Edit, Span, apply_edits

_LONGEST_WORD = 30
_UNSEEN = regex.compile(r"(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f])\p{Cf}")


@dataclass(frozen=True)
class Change:
    span: Span
    old: str
    new: str


def word_changes(text: str, edits: Sequence[Edit]) -> list[Change]:
    """Widen each edit to whole words; edits in one word become one change."""
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in edits:
        span, members = _widened(text, edit), [edit]
        if groups and span.start < groups[-1][0].end:
            earlier, others = groups.pop()
            span, members = Span(earlier.start, max(earlier.end, span.end)), [*others, edit]
        groups.append((span, members))
    return [
        Change(
            span, span.of(text), apply_edits(span.of(text), [e.shifted(-span.start) for e in own])
        )
        for span, own in groups
    ]


def visible(text: str) -> str:
    """Spacing that differs and hidden characters are shown by marks."""
    if not text.strip() or "  " in text or text != text.strip():
        text = text.replace(" ", "·").replace("\u00a0", "·")
    return _UNSEEN.sub("¤", text).replace("\n", "¶")


def _widened(text: str, edit: Edit) -> Span:
    start, end = edit.span.start, edit.span.end
    while start > max(0, edit.span.start - _LONGEST_WORD) and not text[start - 1].isspace():
        start -= 1
    while end < min(len(text), edit.span.end + _LONGEST_WORD) and not text[end].isspace():
        end += 1
    return Span(start, end)
