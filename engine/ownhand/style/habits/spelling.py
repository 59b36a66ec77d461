"""Regional spellings, and words stretched for effect."""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.conditions import is_technical
from ownhand.text.document import END, START, Document
from ownhand.text.edits import Span
from ownhand.text.language import everyday_words
from ownhand_resources import table

_LOWER_WORD = regex.compile(rf"{START}\p{{Ll}}{{4,}}{END}")
_STRETCHED = regex.compile(rf"{START}(?=\p{{L}}*(\p{{Ll}})\1\1)\p{{L}}\p{{Ll}}{{3,30}}{END}")
_RUN = regex.compile(r"(\p{L})\1{2,}")


def regional_spellings(document: Document) -> Iterator[Choice]:
    for match in _LOWER_WORD.finditer(document.text):
        forms = regional_forms().get(match[0])
        if forms and not _is_term(document, Span(*match.span())):
            variant = "american" if match[0] == forms["american"] else "british"
            yield choice_among("regional_spelling", Span(*match.span()), variant, forms)


def stretched_words(document: Document) -> Iterator[Choice]:
    for match in _STRETCHED.finditer(document.text):
        readings = (_RUN.sub(r"\1\1", match[0]), _RUN.sub(r"\1", match[0]))
        found = [word for word in readings if word.lower() in everyday_words() and len(word) > 1]
        # "Looose" may be "loose" or "lose". Nobody stretches "to", and "my goood" is "god".
        is_sure = len(found) == 1 or (
            readings[0].lower() in ("too", "good", "off")
            and document.word_before(match.start()) not in ("my", "oh", "thank")
        )
        if found:
            others = {"plain": found[0]} if is_sure else {}
            yield Choice("stretching", Span(*match.span()), "stretched", others)


def _is_term(document: Document, span: Span) -> bool:
    """ "color: red" is code, "2 gray" a dose of radiation, and "earl grey" a name."""
    word, before = span.of(document.text), document.word_before(span.start)
    is_other = word in ("gray", "grey") and (before.isdigit() or before == "earl")
    is_property = regex.match(r"(?::[^:;\n]{1,20})?;", document.text, pos=span.end) and (
        word in ("color", "center", "gray")
    )
    return bool(is_other or is_property) or is_technical(document, span.start)


@cache
def regional_forms() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for line in table("spelling")["pairs"].strip().splitlines():
        american, british, *endings = line.split()
        for ending in (ending.strip("-") for ending in endings):
            forms = {"american": american + ending, "british": british + ending}
            found |= dict.fromkeys(forms.values(), forms)
    return found
