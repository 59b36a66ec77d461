"""One piece of writing, while what is not the writer's own is cut out of it."""

import datetime
from collections.abc import Iterable, Iterator

import regex

from ownhand.importers import chat_lines
from ownhand.importers.harvest import Dropped, Item, Reason
from ownhand.text.edits import Span

_FENCED = regex.compile(
    r"""^[ ]{0,3}(?P<fence>`{3,}(?=[^`\n]*+$)|~{3,}(?=\w*+$)) (?s:.*?) (?:(?P=fence)[`~]*+|\Z)
    | ```(?s:.+?)```""",
    regex.VERBOSE | regex.MULTILINE,
)
_CODE_LINE = regex.compile(r"^ *(`{1,2})[^`\n]{1,500}+\1 *$", regex.MULTILINE)
_LINE_ENDS = "\n\ufdd0\ufdd1"
"""With the marks that stand for the edges of HTML's blocks."""
_LONGEST_SPACE = 200
FACE = r">(?:[._]+[<>]|[:;=]-?[()\[\]|/DPO3o]+(?!\w)|=?\d)"
"""What starts like a quotation and is none: >.< >:( >50"""
_QUOTED = regex.compile(rf"(?:^[ ]{{0,3}}(?!{FACE})>.*+\n?)+", regex.MULTILINE)
_LEADING_MENTIONS = regex.compile(r"\A(?:\s*@\w+(?:@[\w.-]*\w)?(?!\S))+")
_BLANK = " \t\n"


class CleanedText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.removed: list[tuple[str, Reason]] = []

    def cut(self, pattern: regex.Pattern[str], reason: Reason) -> None:
        self.cut_spans((Span(*m.span()), reason) for m in pattern.finditer(self.text))

    def cut_from(self, start: int, reason: Reason) -> None:
        self.cut_spans([(Span(start, len(self.text)), reason)])

    def cut_spans(self, spans: Iterable[tuple[Span, Reason]]) -> None:
        """Spans are in order and disjoint. Code within a line stays: it is part of a sentence."""
        kept, position = [], 0
        for span, reason in spans:
            if reason is Reason.CODE and _is_inline(self.text, span):
                continue
            kept.append(self.text[position : span.start])
            inside = span.of(self.text)
            self.removed.append((inside, reason))
            position = span.start + len(inside.removesuffix("\n"))
        if kept:
            self.text = close_gaps([*kept, self.text[position:]])

    def cut_code(self) -> None:
        if "`" in self.text or "~~~" in self.text:
            self.cut(_FENCED, Reason.CODE)
            self.cut(_CODE_LINE, Reason.CODE)

    def cut_quoted_lines(self) -> None:
        if ">" in self.text:
            self.cut(_QUOTED, Reason.QUOTE)

    def cut_pasted_chat(self, *, with_following_lines: bool) -> None:
        """In a chat, a pasted message runs to an empty line. In prose it takes two to tell."""
        self.cut(chat_lines.MESSAGES if with_following_lines else chat_lines.RUNS, Reason.QUOTE)

    def cut_leading_mentions(self) -> None:
        self.cut(_LEADING_MENTIONS, Reason.MENTION)

    def found(
        self,
        source: str,
        date: datetime.date | None = None,
        speaker: str | None = None,
        column: str | None = None,
    ) -> Iterator[Item | Dropped]:
        removed = [(text.strip(), reason) for text, reason in self.removed if text.strip()]
        for text, reason in removed:
            yield Dropped(text, source, reason, speaker)
        if self.text.strip() or not removed:
            yield Item(self.text, source, date, speaker, column)


def typed(text: str, *, is_chat: bool = True) -> CleanedText:
    """Plain text or a chat message, less its code, its quoted lines and a chat pasted into it."""
    cleaned = CleanedText(text)
    cleaned.cut_code()
    cleaned.cut_quoted_lines()
    cleaned.cut_pasted_chat(with_following_lines=is_chat)
    return cleaned


def whole(text: str, reason: Reason) -> CleanedText:
    """A piece that is dropped whole."""
    cleaned = CleanedText("")
    cleaned.removed.append((text, reason))
    return cleaned


def _is_inline(text: str, span: Span) -> bool:
    if any(end in span.of(text) for end in _LINE_ENDS):
        return False
    before = text[max(span.start - _LONGEST_SPACE, 0) : span.start].rstrip(" \t")[-1:]
    after = text[span.end : span.end + _LONGEST_SPACE].lstrip(" \t")[:1]
    return before not in _LINE_ENDS or after not in _LINE_ENDS


def close_gaps(pieces: list[str]) -> str:
    """Join what lay around the cuts, with no spacing that the writer did not type."""
    joined: list[str] = []
    gap = ""
    for piece in pieces:
        core = piece.strip(_BLANK)
        before = piece[: len(piece) - len(piece.lstrip(_BLANK))]
        if "\n" in before or (before and not gap):
            gap = max(before, gap, key=lambda blank: blank.count("\n"))
        if not core:
            continue
        is_attached = not before and core[0] in ".,;:!?)" and "\n" not in gap
        if joined and not is_attached and not (joined[-1].endswith("(") and "\n" not in gap):
            joined.append(gap)
        joined.append(core)
        gap = piece[len(piece.rstrip(_BLANK)) :]
    return "".join(joined)
