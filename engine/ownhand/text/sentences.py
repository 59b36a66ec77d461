"""Sentences and passages by rule, so that they are the same with and without a parser."""

import regex

from ownhand.text.edits import Span
from ownhand_resources import words

PASSAGE_WORDS = 50

_BREAK = regex.compile(
    r"""(?<![.!?…])(?P<stop>[.!?…]++)["”’')\]*_]*+(?P<gap>\s++)
    | (?<!\s)(?P<gap>[^\S\n]*+\n(?:\s*\n\s*+|[^\S\n]*+(?=[-*+•>#|]|\d+[.)]\s)))""",
    regex.VERBOSE,
)
_WORD_BEFORE = regex.compile(r"(?r)[\w.]*")
_ORDINAL = regex.compile(r"(?<=(?i:\bn[ro]\.? ?|\bnumber |#)\d+)\. \p{Ll}")
_CHUNK = regex.compile(r"\S+")


def count_words(text: str) -> int:
    return len(text.split())


def sentences(text: str) -> list[Span]:
    """Each sentence without the space around it. A lone line break is only a wrapped line."""
    found = []
    start = len(text) - len(text.lstrip())
    for match in _BREAK.finditer(text, start):
        if _ends_sentence(text, match):
            found.append(Span(start, match.start("gap")))
            start = match.end()
    end = len(text.rstrip())
    return [*found, Span(start, end)] if start < end else found


def ends_in_abbreviation(text: str, position: int) -> bool:
    """Whether a full stop at `position` would belong to the word before it."""
    match = _WORD_BEFORE.match(text, max(0, position - 20), position)
    word = match[0].rsplit("..", 1)[-1] if match else ""
    is_initial = len(word) == 1 and word.isalpha() and word != "I"
    is_dotted = "." in word and word[-1:].isalpha()
    is_list_number = word.isdigit() and text[: position - len(word)][-1:] in ("", "\n")
    is_listed = word.lower() in words("sentences", "abbreviations")
    return is_initial or is_dotted or is_list_number or is_listed


def _ends_sentence(text: str, match: regex.Match[str]) -> bool:
    stop = match["stop"]
    if stop is None or match["gap"].count("\n") > 1:
        return True
    if stop == ".":
        at = match.start()
        return not (ends_in_abbreviation(text, at) or _ORDINAL.match(text, at))
    is_closed = match.end("stop") < match.start("gap")
    trails_off = stop.strip(".…") == ""
    return not (trails_off or is_closed) or not text[match.end() : match.end() + 1].islower()


def passages(text: str) -> list[Span]:
    """Tile the text with runs of whole sentences, each about the size of a short post."""
    cuts = [0]
    filled = 0
    for sentence in sentences(text):
        chunks = list(_CHUNK.finditer(text, sentence.start, sentence.end))
        # Unpunctuated text is one endless sentence, and has to be cut between words.
        for first in range(0, len(chunks), 2 * PASSAGE_WORDS):
            size = min(len(chunks) - first, 2 * PASSAGE_WORDS)
            if filled >= PASSAGE_WORDS / 2 and filled + size > PASSAGE_WORDS:
                cuts.append(chunks[first].start())
                filled = 0
            filled += size
    return [Span(start, end) for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]
