"""Finds the sender's own words in a mail's text, and leaves their spacing alone."""

import regex

from ownhand.importers.harvest import Reason
from ownhand.importers.passage import Passage
from ownhand.importers.phrases import phrase
from ownhand.text.edits import Span

_BEFORE_QUOTE = regex.compile(r"\s*^ {0,3}>", regex.MULTILINE)
_CONTACT = regex.compile(r"\w@\w|https?://|www\.|\d[\d ().-]{6,}\d")
_NAME = regex.compile(r"[-–— ]*\p{Lu}[\p{L}.'’-]*(?:,? (?:\p{Lu}[\p{L}.'’-]*|de|van|von)){0,4}")
_SENTENCE = regex.compile(r"\b\p{Ll}+ \p{Ll}+[.!?]+$|^P\.?S\b", regex.MULTILINE)
_MOST_SIGNATURE_LINES = 10
_LONGEST_SIGNATURE_LINE = 100


def cut_others(passage: Passage, *, is_forward: bool = False) -> None:
    """Cut forwards, quoted replies, code and signatures."""
    if forward := phrase("mail_forward").search(passage.text):
        passage.cut_from(forward.start(), Reason.FORWARD)
    if earlier := phrase("mail_earlier").search(passage.text):
        passage.cut_from(earlier.start(), Reason.FORWARD if is_forward else Reason.QUOTE)
    passage.cut_spans(_attributions(passage.text))
    passage.cut_quoted_lines()
    if signature := phrase("mail_signature").search(passage.text):
        passage.cut_from(signature.start(), Reason.SIGNATURE)
    passage.cut(phrase("mail_footer"), Reason.SIGNATURE)
    passage.cut(phrase("mail_attachment"), Reason.ATTACHMENT)
    passage.cut_code()
    _cut_card(passage)


def _attributions(text: str) -> list[tuple[Span, Reason]]:
    """“On Monday, Ana wrote:”. Where no marked quotation follows, all the rest is hers."""
    spans = []
    for match in phrase("mail_attribution").finditer(text):
        is_marked = _BEFORE_QUOTE.match(text, match.end())
        spans.append((Span(match.start(), match.end() if is_marked else len(text)), Reason.QUOTE))
        if not is_marked:
            break
    return spans


def _cut_card(passage: Passage) -> None:
    """A name with a title or a number under it, at the end. A bare “Thanks, Ana” was typed."""
    lines = passage.text.rstrip().split("\n")
    for first in range(max(1, len(lines) - _MOST_SIGNATURE_LINES), len(lines) - 1):
        card = "\n".join(lines[first:])
        is_signed = phrase("mail_closing").fullmatch(
            (lines[first - 1] or lines[max(first - 2, 0)]).strip()
        )
        if (
            _NAME.fullmatch(lines[first].strip(" *"))
            and lines[first + 1].strip()
            and not phrase("mail_closing").fullmatch(lines[first].strip())
            and (is_signed or (not lines[first - 1].strip() and _CONTACT.search(card)))
            and max(map(len, lines[first:])) <= _LONGEST_SIGNATURE_LINE
            and not _SENTENCE.search(card)
        ):
            passage.cut_from(len("\n".join(lines[:first])), Reason.SIGNATURE)
            return
