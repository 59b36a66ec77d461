"""Regional spellings, and words stretched for effect."""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.document import END, START, Document
from ownhand.text.edits import Span
from ownhand.text.language import everyday_words
from ownhand_resources import table

_LOWER_WORD = regex.compile(rf"{START}\p{{Ll}}{{4,}}{END}")
_STRETCHED = regex.compile(rf"{START}(?=\p{{L}}*(\p{{Ll}})\1\1)\p{{L}}\p{{Ll}}{{3,30}}{END}")
_RUN = regex.compile(r"(\p{L})\1{2,}")


def regional_spellings(document: Document) -> Iterator[Choice]:
    for match in _LOWER_WORD.finditer(document.text):
        if forms := _spellings().get(match[0]):
            variant = "american" if match[0] == forms["american"] else "british"
            yield choice_among("regional_spelling", Span(*match.span()), variant, forms)


def stretched_words(document: Document) -> Iterator[Choice]:
    for match in _STRETCHED.finditer(document.text):
        # Doubled first: "tooo" is "too" and "goood" is "good".
        for word in (_RUN.sub(r"\1\1", match[0]), _RUN.sub(r"\1", match[0])):
            if word.lower() in everyday_words() and len(word) > 1:
                yield Choice("stretching", Span(*match.span()), "stretched", {"plain": word})
                break


@cache
def _spellings() -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for line in table("spelling")["pairs"].strip().splitlines():
        american, british, *endings = line.split()
        for ending in (ending.strip("-") for ending in endings):
            forms = {"american": american + ending, "british": british + ending}
            found |= dict.fromkeys(forms.values(), forms)
    return found
