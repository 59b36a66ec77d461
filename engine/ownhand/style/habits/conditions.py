"""Whether a form from a table of words fits where it stands. `wording.toml` explains the keys."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import regex

from ownhand.text.document import WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.sentences import ends_in_abbreviation
from ownhand.text.tokens import SUBJECT_ROLES

Group = Mapping[str, Any]
_Reader = Callable[[Document, Span], set[str]]

_AFTER_BECAUSE = frozenset(("of", "if", "then", "like", "when"))
_NEAR = 300  # Characters.
_OPENING_MARK = regex.compile(r" [*_\"“'‘(\[$~#]")
# An option, an operator, a brace or a backslash, outside any web address.
_CODE = regex.compile(r"(?<!\S)--?[a-z]|(?<!//\S*)(?:[{}]|\\[a-z(]|\w=[\w\"'])| [=+|^] ")


def fits(document: Document, span: Span, group: Group) -> bool:
    for keys, must_meet in ((_REQUIRED, True), (_FORBIDDEN, False)):
        for key in keys.keys() & group.keys():
            if keys[key](document, span).isdisjoint(_values(group[key])) == must_meet:
                return False
    return all(test(document, span) for key, test in _TESTS.items() if group.get(key))


def form_fits(document: Document, span: Span, form: str, conditions: Mapping[str, Any]) -> bool:
    """`conditions` is a group's `leaves` or `comes`."""
    return all(
        own and fits(document, span, own)
        for forms, own in conditions.items()
        if form in forms.split("|")
    )


def is_technical(document: Document, position: int) -> bool:
    """Whether the sentence seems to hold a command, code or a formula that is not marked as one."""
    sentence = document.sentence_at(position)
    start, end = max(sentence.start, position - _NEAR), min(sentence.end, position + _NEAR)
    body = document.text[start:end]
    return bool(_CODE.search(body)) or not rule_words("commands").isdisjoint(body.split())


def has_own_stop(document: Document, span: Span) -> bool:
    """The stop of "esp." or "prof." would end the sentence if the word were written out."""
    if not document.text.startswith(".", span.end):
        return False
    goes_on = regex.match(r"\.(?:[,;:]| [\p{Ll}\d])", document.text, pos=span.end)
    return ends_in_abbreviation(document.text, span.end) or bool(goes_on and document.capitalizes)


def is_written_as(document: Document, span: Span, form: str) -> bool:
    """Other capitals mark a name or an acronym: "BC", "the Super Bowl", "Smith & Sons"."""
    written = span.of(document.text).replace("’", "'")
    if form == "&":
        around = document.text[max(0, span.start - 30) : span.end + 3]
        return bool(regex.search(r"\b\p{Ll}+ & \p{Ll}", around))
    if written == form or (form.startswith("I ") and written == form.lower()):
        return True
    return document.opens_sentence(span.start) and written == form[0].upper() + form[1:]


@cache
def _values(listed: str) -> frozenset[str]:
    lists = (rule_words(word[1:]) if word[0] == "@" else {word} for word in listed.split())
    return frozenset().union(*lists)


def _neighbour(word: str) -> str:
    return "#" if word.isdigit() else word or "."


def _following(document: Document, span: Span) -> set[str]:
    return {_neighbour(document.word_after(span.end)), document.text[span.end : span.end + 1]}


def _surely_following(document: Document, span: Span) -> set[str]:
    """In "too *big*" the mark does not end the phrase."""
    return set() if _OPENING_MARK.match(document.text, span.end) else _following(document, span)


def _preceding(document: Document, span: Span) -> set[str]:
    comma = {","} if document.text.endswith(", ", 0, span.start) else set()
    return {_neighbour(document.word_before(span.start)), *comma}


def _nearby(document: Document, span: Span) -> set[str]:
    found = WORD.findall(document.text, max(0, span.start - _NEAR), span.end + _NEAR)
    return {plain(word) for word in found}


def _is_before_clause(document: Document, span: Span) -> bool:
    """Or before one of the other words that "because" takes."""
    if document.word_after(span.end) in rule_words("clause_words") | _AFTER_BECAUSE:
        return True
    token = document.token_from(span.end)
    if not token or not document.word_after(span.end):
        return False
    if (token.text, token.role) == ("that", "mark"):
        return True
    # "its" is as often "it's".
    is_opening = (
        token.role in ("det", "poss", "amod") and document.tokens[token.head].start > span.end
    )
    head = document.tokens[token.head] if is_opening else token
    return head.role in SUBJECT_ROLES or token.text == "its"


def _next_tags(document: Document, span: Span) -> set[str]:
    return {document.tag_from(span.end)} if document.word_after(span.end) else set()


def _later(document: Document, span: Span) -> set[str]:
    end = min(document.sentence_at(span.start).end, span.end + 400)
    return {plain(word) for word in WORD.findall(document.text, span.end, end)}


_REQUIRED: Mapping[str, _Reader] = {
    "tags": lambda document, span: {document.tag_from(span.start)},
    "next_tags": _next_tags,
    "before": _surely_following,
    "after": _preceding,
}
_FORBIDDEN: Mapping[str, _Reader] = {
    "not_before": _following,
    "not_after": _preceding,
    "unless_later": _later,
    "unless_near": _nearby,
}
_TESTS: Mapping[str, Callable[[Document, Span], bool]] = {
    "opens": lambda document, span: document.opens_sentence(span.start),
    "affirmative": lambda document, span: not document.is_negated(span.start),
    "before_clause": _is_before_clause,
    "prose": lambda document, span: not is_technical(document, span.start),
}
