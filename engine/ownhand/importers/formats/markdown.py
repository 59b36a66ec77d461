"""Markdown. Its marks stay as typed; quotations, code, comments and front matter go."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate

import regex
from markdown_it import MarkdownIt

from ownhand.importers.cleaning import FACE, CleanedText
from ownhand.importers.dates import single_date
from ownhand.importers.file import File
from ownhand.importers.harvest import Found, Reason
from ownhand.text.edits import Span

_FRONT_MATTER = regex.compile(
    r"\A\s*(---|\+\+\+) *\n(?=[\w-]+ ?[:=])(?s:.{0,9999}?)\n\1 *(?:\n|\Z)"
)
_DATE = regex.compile(r"""^date ?[:=] *["']?([^"'\n]+)""", regex.MULTILINE | regex.IGNORECASE)
_COMMENT = regex.compile(r"<!--(?s:.*?)(?:-->|\Z)")
OUTSIDE_CODE = r"(?:```(?s:.*?)```|~~~(?s:.*?)~~~|``[^\n]+?``|`[^`\n]++`)(*SKIP)(*FAIL)|"
"""Put before a pattern that must not match within code."""
_OBSIDIAN_COMMENT = regex.compile(rf"{OUTSIDE_CODE}(?<!\d)%%(?s:.*?)%%|(?m:^)%%\n(?s:.*)")
_MAY_HAVE_BLOCKS = regex.compile(r">|```|~~~|^(?: {4}| *\t)", regex.MULTILINE)
_NO_QUOTATION = regex.compile(rf"^(?={FACE}|>!)>", regex.MULTILINE)
_MARKS = regex.compile(r"^#{1,6} \S|\]\(http|^```", regex.MULTILINE)
_BLOCKS = {"blockquote_open": Reason.QUOTE, "fence": Reason.CODE, "code_block": Reason.CODE}


def recognizes(file: File) -> bool:
    # Any plain text is also Markdown, so here the name has a say.
    return file.suffix in (".md", ".markdown") or bool(
        _FRONT_MATTER.match(file.start) or (file.suffix != ".txt" and _MARKS.search(file.start))
    )


def read(file: File) -> Iterator[Found]:
    cleaned = CleanedText(file.text())
    front = _FRONT_MATTER.match(cleaned.text)
    dated = _DATE.search(front[0]) if front else None
    cleaned.cut(_OBSIDIAN_COMMENT, Reason.COMMENT)
    cut_blocks(cleaned)
    cleaned.cut(_FRONT_MATTER, Reason.LAYOUT)
    cleaned.cut(_COMMENT, Reason.COMMENT)
    return cleaned.found(file.name, single_date(dated[1]) if dated else None)


def cut_blocks(cleaned: CleanedText) -> None:
    if _MAY_HAVE_BLOCKS.search(cleaned.text):
        cleaned.cut_spans(_blocks(cleaned.text))
    cleaned.cut_code()
    cleaned.cut_pasted_chat(with_following_lines=False)


def _blocks(text: str) -> Iterator[tuple[Span, Reason]]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    done = 0
    for token in _parser().parse(_NO_QUOTATION.sub("x", text)):
        if token.type in _BLOCKS and token.map and token.map[0] >= done:
            first, done = token.map
            yield Span(starts[first], min(starts[done], len(text))), _BLOCKS[token.type]


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").disable(["inline", "html_block"])
