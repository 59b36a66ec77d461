"""Commas that are a matter of taste."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.seams import is_seam
from ownhand.text.document import WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain

_BEFORE_BUT = regex.compile(r"(?<=\p{L})(?<!thing|\ball|\bhelp)(?P<comma>,?) but (?=\p{L})")
_BEFORE_CLOSER = regex.compile(r"(?<=\p{L} \p{L}+ \p{L}+)(?P<comma>,?) (?:too|though)(?=[.!]|\Z)")
_SHORTEST_CLAUSE = 3
_FORMS = {"comma": ",", "none": ""}
_OPENING_WORD = regex.compile(rf"(\p{{L}}+|[Ff]or example|[Oo]f course)(,?) ({WORD.pattern})")


def after_opening_word(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = _OPENING_WORD.match(document.text, sentence.start, sentence.end)
        if not match or (
            " " not in match[1] and plain(match[1]) not in rule_words("comma_openers")
        ):
            continue
        if plain(match[3]).partition("'")[0] in rule_words("after_opener"):
            yield _comma("opening_comma", Span(*match.span(2)))


def light_commas(document: Document) -> Iterator[Choice]:
    """Before a "but" between two predicates, and before a closing "too" or "though"."""
    for match in _BEFORE_BUT.finditer(document.text):
        but = document.token_from(match.end("comma"))
        if not but or but.role != "cc" or not document.tokens[but.head].tag.startswith("VB"):
            continue
        # Between two full clauses, `clauses.conjunctions` has the place.
        is_long = len(document.words_before(match.start())) >= _SHORTEST_CLAUSE
        if is_long and not is_seam(document, match.start(), match.end()):
            yield _comma("but_comma", Span(*match.span("comma")))
    for match in _BEFORE_CLOSER.finditer(document.text):
        # "I want too" is a slip for "to", and "even though" may trail off.
        if document.word_before(match.start()) not in rule_words("before_to") | {"even", "as"}:
            yield _comma("closing_comma", Span(*match.span("comma")))


def _comma(habit: str, span: Span) -> Choice:
    return choice_among(habit, span, "comma" if span.end > span.start else "none", _FORMS)
