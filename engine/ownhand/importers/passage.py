"""One piece of writing, while what is not the writer's own is cut out of it."""

import datetime
from collections.abc import Iterable, Iterator

import regex

from ownhand.importers.harvest import Dropped, Item, Reason
from ownhand.text.edits import Span

_FENCED = regex.compile(
    r"""^[ ]{0,3}(?P<fence>`{3,}(?=[^`\n]*+$)|~{3,}(?=\w*+$)) (?s:.*?) (?:(?P=fence)[`~]*+|\Z)
    | ```(?s:.+?)```""",
    regex.VERBOSE | regex.MULTILINE,
)
# Some people type a backtick for an apostrophe.
_INLINE_CODE = regex.compile(r"(?<![\w`])(`{1,2})[^`\n]{1,500}+\1(?!`)")
FACE = r">(?:[._]+[<>]|[:;=]-?[()\[\]|/DPO3o]+(?!\w)|=?\d)"
"""What starts like a quotation and is none: >.< >:( >50"""
_QUOTED = regex.compile(rf"(?:^[ ]{{0,3}}(?!{FACE})>.*+\n?)+", regex.MULTILINE)
_LEADING_MENTIONS = regex.compile(r"\A(?:\s*@\w+(?:@[\w.-]*\w)?(?!\S))+")
_BLANK = " \t\n"


class Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        self.removed: list[tuple[str, Reason]] = []

    def cut(self, pattern: regex.Pattern[str], reason: Reason) -> None:
        self.cut_spans((Span(*m.span()), reason) for m in pattern.finditer(self.text))

    def cut_from(self, start: int, reason: Reason) -> None:
        self.cut_spans([(Span(start, len(self.text)), reason)])

    def cut_spans(self, spans: Iterable[tuple[Span, Reason]]) -> None:
        """Spans are in order and disjoint."""
        kept, position = [], 0
        for span, reason in spans:
            kept.append(self.text[position : span.start])
            inside = span.of(self.text)
            self.removed.append((inside, reason))
            position = span.start + len(inside.removesuffix("\n"))
        if kept:
            self.text = close_gaps([*kept, self.text[position:]])

    def cut_code(self) -> None:
        if "`" in self.text or "~~~" in self.text:
            self.cut(_FENCED, Reason.CODE)
            self.cut(_INLINE_CODE, Reason.CODE)

    def cut_quoted_lines(self) -> None:
        if ">" in self.text:
            self.cut(_QUOTED, Reason.QUOTE)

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


def typed(text: str) -> Passage:
    """Plain text or a chat message, less its code and its lines of quotation."""
    passage = Passage(text)
    passage.cut_code()
    passage.cut_quoted_lines()
    return passage


def whole(text: str, reason: Reason) -> Passage:
    """A piece that is dropped whole."""
    passage = Passage("")
    passage.removed.append((text, reason))
    return passage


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
