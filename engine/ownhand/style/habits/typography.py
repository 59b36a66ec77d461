"""Which character the writer's keyboard gives for apostrophes, quotes, ellipses and dashes."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.conditions import is_technical
from ownhand.text.document import Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.quotations import QUOTATION

_APOSTROPHE = regex.compile(r"(?<=\p{L})['’](?=\p{L})")
_ELLIPSIS = regex.compile(r"(?<=[\p{L})] ?)(?:\.{2,}+|…(?![.…]))(?![/\\\d])")
# Between digits or capitals a dash may be a range, a minus sign or a grade.
_DASH = regex.compile(
    r"""(?<=\p{Ll}{2})
    (?: (?P<hyphen>[ ]-[ ]) | (?P<double>[ ]?--[ ]|--) | (?P<em>—) | (?P<spaced>[ ][—–][ ])
      | (?P<attached>[-—][ ])(?!and\b|or\b|to\b) )
    (?=\p{Ll}{2}|[Iia]\b)""",
    regex.VERBOSE,
)
_DASHES = {"hyphen": " - ", "double": " -- ", "em": "—", "spaced": " – ", "attached": "- "}


def apostrophes(document: Document) -> Iterator[Choice]:
    for match in _APOSTROPHE.finditer(document.text):
        variant = "straight" if match[0] == "'" else "curly"
        forms = {"straight": "'", "curly": "’"}
        yield choice_among("apostrophe", Span(*match.span()), variant, forms)


def quotation_marks(document: Document) -> Iterator[Choice]:
    for match in QUOTATION.finditer(document.text):
        if match[0][0] in '"“' and match["close"] in ('"', "”"):
            is_code = is_technical(document, match.start())
            for position, curly in ((match.start(), "“"), (match.end() - 1, "”")):
                variant = "straight" if document.text[position] == '"' else "curly"
                forms = {"straight": '"'} if is_code else {"straight": '"', "curly": curly}
                yield choice_among("quotation_marks", Span(position, position + 1), variant, forms)


def ellipses(document: Document) -> Iterator[Choice]:
    for match in _ELLIPSIS.finditer(document.text):
        variant = {"...": "dots", "…": "character"}.get(match[0], "uneven")
        forms = {"dots": "...", "character": "…"}
        if not is_technical(document, match.start()):
            yield choice_among("ellipsis", Span(*match.span()), variant, forms)


def dashes(document: Document) -> Iterator[Choice]:
    for match in _DASH.finditer(document.text):
        variant = next(name for name in _DASHES if match[name])
        is_hyphen = match["attached"] and document.word_before(match.start()) in rule_words(
            "prefixes"
        )
        if not is_hyphen and not is_technical(document, match.start()):
            yield choice_among("dash", Span(*match.span()), variant, _DASHES)
