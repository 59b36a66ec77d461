"""Spaces around sentences, paragraphs and punctuation."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from ownhand.style.habits.case import follows_abbreviation
from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.conditions import is_technical
from ownhand.text.document import Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import entry

_EXTRA_SPACE = regex.compile(r"(?<=[\w,;:)])[ \u00a0]{2,3}(?=[\w(])")
# Two spaces before a single line break are Markdown's hard break, and stay.
_PARAGRAPH_END = regex.compile(r"(?<=\S)(?:[ \u00a0]*+(?=\r?\n[^\S\n]*\n)|[ \u00a0](?=\r?\n))")
_EMPTY_LINES = regex.compile(r"(?<=\S[^\S\n]*)(?<!\r)(\r?\n)(?:[^\S\n]*\n)++(?=\S)")
_BEFORE_MARK = regex.compile(r"(?<=\p{L})(?P<space> ?)(?P<mark>[,.]|[!?]+)(?=\s|\Z)")
_SLASH = regex.compile(r"(?<=\p{Ll}{3})(?: / |/ |/)(?=\p{Ll}{3})")
_AFTER_MARK = regex.compile(r"(?<=\p{Ll}{2})(?:[,!?]|\.{3}|…)(?P<space> ?)(?=\p{L}{2}|[Iia]\b)")


def between_sentences(document: Document) -> Iterator[Choice]:
    for left, right in pairwise(document.sentences):
        gap = Span(left.end, right.start)
        if not gap.of(document.text).strip(" \u00a0"):
            variant = "one" if gap.of(document.text) == " " else "more"
            is_sure = not follows_abbreviation(document, right.start)
            forms = {"one": " ", "more": "  "} if is_sure else {"one": " "}
            yield choice_among("sentence_spacing", gap, variant, forms)


def between_words(document: Document) -> Iterator[Choice]:
    for match in _EXTRA_SPACE.finditer(document.text):
        yield Choice("word_spacing", Span(*match.span()), "more", {"one": " "})


def between_paragraphs(document: Document) -> Iterator[Choice]:
    for match in _PARAGRAPH_END.finditer(document.text):
        variant = "space" if match[0] else "clean"
        yield choice_among("line_end", Span(*match.span()), variant, {"clean": ""})
    for match in _EMPTY_LINES.finditer(document.text):
        forms = {"one": match[1] * 2}
        variant = "one" if match[0] == forms["one"] else "more"
        yield choice_among("blank_lines", Span(*match.span()), variant, forms)


def around_slashes(document: Document) -> Iterator[Choice]:
    for match in _SLASH.finditer(document.text):
        variant = "tight" if match[0] == "/" else "spaced"
        yield choice_among("slash", Span(*match.span()), variant, {"tight": "/"})


def around_marks(document: Document) -> Iterator[Choice]:
    for match in _BEFORE_MARK.finditer(document.text):
        variant = "space" if match["space"] else "none"
        forms = {"none": ""} if match["mark"] in ",." else {"none": "", "space": " "}
        # "Type a ? here" and "git add ." name the mark.
        if match["space"] and (
            document.word_before(match.start()) in rule_words("determiners") - {"her", "his"}
            or is_technical(document, match.start())
        ):
            continue
        yield choice_among("space_before_mark", Span(*match.span("space")), variant, forms)
    for match in _AFTER_MARK.finditer(document.text):
        variant = "space" if match["space"] else "none"
        # "Sh!tty" is one word.
        is_inside = match[0] in "!?" and not entry(document.word_after(match.end())).authors
        if not match["space"] and (is_inside or is_technical(document, match.start())):
            continue
        yield choice_among("space_after_mark", Span(*match.span("space")), variant, {"space": " "})
