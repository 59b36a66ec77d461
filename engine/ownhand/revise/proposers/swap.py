"""Other words for a span: what the thesaurus and the models propose."""

from dataclasses import dataclass, field

import regex

from ownhand.text.document import Document
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain

_ARTICLE = regex.compile(r"(?r)(?<!\w)[Aa]n? ")
_TAKES_AN = regex.compile(r"(?!eu|us[eu]|uni|one\b)[aeiou]|hour|honest")


@dataclass(frozen=True)
class Swap:
    span: Span
    replacement: str = field(repr=False)
    old: str = field(repr=False)
    new: str = field(repr=False)
    """Like `old`, in plain form and without an article that changes along."""
    family: str
    is_casual: bool = False


def swap_at(document: Document, span: Span, new: str, family: str, is_casual: bool = False) -> Swap:
    """Dressed as the writer would type it, and with "a" or "an" before it put right."""
    old, replacement = plain(span.of(document.text)), document.dress(new, span)
    article = _ARTICLE.match(document.text, max(0, span.start - 4), span.start)
    # "Plan a" ends in no article.
    if article and document.tag_from(article.start()) == "DT":
        wanted = article[0][0] + ("n " if _TAKES_AN.match(new.lower()) else " ")
        if wanted != article[0]:
            span, replacement = Span(article.start(), span.end), wanted + replacement
    return Swap(span, replacement, old, plain(new), family, is_casual)
