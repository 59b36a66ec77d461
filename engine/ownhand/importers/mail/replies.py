"""Finds the sender's own words in a mail's text, and leaves their spacing alone."""

from collections.abc import Iterable, Iterator

import regex

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.harvest import Reason
from ownhand.importers.mail.headers import earlier_mails
from ownhand.importers.phrases import is_foreign, is_unknown, phrase
from ownhand.text.edits import Span
from ownhand.text.lexicon import WORD

_BEFORE_QUOTE = regex.compile(r"\s*^ {0,3}>", regex.MULTILINE)
_INDENTED_QUOTE = regex.compile(
    r"""(?P<attribution>
        ^(?:\ufeff|(?=.{1,200}"[ ]?(?:<\S{1,100}@|wrote:))) .{1,400}(?:\n.{1,200})??:[ ]*\n)
    (?P<rest>(?=(?:[ ]*\n){0,4}(?:[ ]{4}|\t)[ \t]*\S)(?s:.*))""",
    regex.VERBOSE | regex.MULTILINE,
)
# An unindented line that follows at once is a wrapped one.
_INDENTED_LINES = regex.compile(r"^(?: {4}|\t)[ \t]*+\S.*+(?:\n[ \t]*+\S.*+)*+", regex.MULTILINE)
_LINK = regex.compile(r"<?https?://\S+")
_CONTACT = regex.compile(r"\w@\w|https?://|www\.|\d[\d ().-]{6,}\d")
_NAME = regex.compile(r"[-–— ]*\p{Lu}[\p{L}.'’-]*(?:,? (?:\p{Lu}[\p{L}.'’-]*|de|van|von)){0,4}")
_SENTENCE = regex.compile(r"\b\p{Ll}+ \p{Ll}+[.!?]+$|^P\.?S\b", regex.MULTILINE)
_MOST_SIGNATURE_LINES = 10
_LONGEST_SIGNATURE_LINE = 100
_LONGEST_FOOTER = 80


def cut_others(cleaned: CleanedText, *, is_forward: bool = False) -> None:
    """Cut forwards, quoted replies, code and signatures."""
    reason = Reason.FORWARD if is_forward else Reason.QUOTE
    cleaned.text = _INDENTED_QUOTE.sub(_marked, cleaned.text).replace("\ufeff", "")
    if forward := phrase("mail_forward").search(cleaned.text):
        cleaned.cut_from(forward.start(), Reason.FORWARD)
    if earlier := phrase("mail_earlier").search(cleaned.text):
        cleaned.cut_from(earlier.start(), reason)
    for find in (_known_attributions, earlier_mails):
        cleaned.cut_spans((span, reason) for span in _extents(cleaned.text, find(cleaned.text)))
    cleaned.cut_quoted_lines()
    cleaned.cut_pasted_chat(with_following_lines=False)
    if signature := phrase("mail_signature").search(cleaned.text):
        cleaned.cut_from(signature.start(), Reason.SIGNATURE)
    cleaned.cut(phrase("mail_attachment"), Reason.ATTACHMENT)
    cleaned.cut(phrase("mail_footer"), Reason.SIGNATURE)
    _cut_foreign_footer(cleaned)
    cleaned.cut_code()
    _cut_card(cleaned)


def _marked(indented: regex.Match[str]) -> str:
    """Outlook for Mac indents what it quotes, and the answers between stand at the margin."""
    return indented["attribution"] + _INDENTED_LINES.sub(
        lambda lines: regex.sub(r"(?m)^(?=.)", ">", lines[0]), indented["rest"]
    )


def _known_attributions(text: str) -> Iterator[tuple[Span, bool]]:
    """“On Monday, Ana wrote:” has too little shape to be found without its words."""
    for match in phrase("mail_attribution").finditer(text):
        yield Span(*match.span()), bool(_BEFORE_QUOTE.match(text, match.end()))


def _extents(text: str, headers: Iterable[tuple[Span, bool]]) -> Iterator[Span]:
    """Where no marked quotation follows a header, all the rest is the earlier mail."""
    for span, is_marked in headers:
        yield span if is_marked else Span(span.start, len(text))
        if not is_marked:
            return


def _cut_foreign_footer(cleaned: CleanedText) -> None:
    """“Sent from my iPhone” in any language: a short last line that is not in English."""
    before, _, last = cleaned.text.rstrip().rpartition("\n")
    if not before or len(last := _LINK.sub(" ", last)) > _LONGEST_FOOTER:
        return
    rest, brands = phrase("mail_client").subn(" ", last)
    strange = [word for word in WORD.findall(rest) if word.islower() and is_unknown(word)]
    stands_alone = before.endswith("\n") and rest[:1].isupper() and len(strange) > 1
    if (brands or stands_alone) and is_foreign(rest):
        cleaned.cut_from(len(before), Reason.SIGNATURE)


def _cut_card(cleaned: CleanedText) -> None:
    """A name with a title or a number under it, at the end. A bare “Thanks, Ana” was typed."""
    lines = cleaned.text.rstrip().split("\n")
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
            cleaned.cut_from(len("\n".join(lines[:first])), Reason.SIGNATURE)
            return
