"""Regions that no change of style may touch."""

from collections.abc import Iterable

import regex

from ownhand.text import identifiers
from ownhand.text.commands import find_commands
from ownhand.text.edits import Span
from ownhand.text.markup import find_markup
from ownhand.text.quotations import find_quotations

_IDENTIFIERS = (identifiers.EMAIL, identifiers.HANDLE, identifiers.PATH)


def protected_regions(text: str, locked: Iterable[str] = ()) -> list[Span]:
    """Quotations, code, links, markup, emoji sequences and locked words; sorted and disjoint."""
    text = regex.sub(r"\r(?!\n)", "\n", text)
    found = [*find_quotations(text), *find_markup(text), *find_commands(text)]
    for pattern in _IDENTIFIERS:
        found += [Span(*match.span()) for match in pattern.finditer(text)]
    for match in identifiers.URL.finditer(text):
        found.append(Span(match.start(), match.start() + len(match[0].rstrip(".,;:!?)”’"))))
    found += [Span(*m.span()) for m in identifiers.EMOJI.finditer(text) if len(m[0]) > 1]
    for phrase in locked:
        if phrase.strip():
            found += [Span(*match.span()) for match in _locked_pattern(phrase).finditer(text)]
    return merged(found)


def _locked_pattern(phrase: str) -> regex.Pattern[str]:
    body = r"\s+".join(regex.sub("['’]", "['’]", regex.escape(word)) for word in phrase.split())
    return regex.compile(rf"(?<!\w){body}(?!\w)", regex.IGNORECASE)


def merged(spans: Iterable[Span]) -> list[Span]:
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start < result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        elif span.start < span.end:
            result.append(span)
    return result
