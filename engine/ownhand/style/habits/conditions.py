"""Whether a form from a table of words fits where it stands. `wording.toml` explains the keys."""

from collections.abc import Callable, Mapping
from typing import Any

import regex

from ownhand.text.document import WORD, Document
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.sentences import ends_in_abbreviation

Group = Mapping[str, Any]
_Reader = Callable[[Document, Span], set[str]]


def fits(document: Document, span: Span, group: Group) -> bool:
    for keys, must_meet in ((_REQUIRED, True), (_FORBIDDEN, False)):
        for key in keys.keys() & group.keys():
            if keys[key](document, span).isdisjoint(group[key].split()) == must_meet:
                return False
    if group.get("opens") and not document.opens_sentence(span.start):
        return False
    return not (group.get("affirmative") and document.is_negated(span.start))


def has_own_stop(document: Document, span: Span) -> bool:
    """The stop of "esp." or "prof." would end the sentence if the word were written out."""
    if not document.text.startswith(".", span.end):
        return False
    goes_on = regex.match(r"\.(?:[,;:]| \p{Ll})", document.text, pos=span.end)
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


def _following(document: Document, span: Span) -> set[str]:
    return {document.word_after(span.end) or ".", document.text[span.end : span.end + 1]}


def _preceding(document: Document, span: Span) -> set[str]:
    return {document.word_before(span.start) or "."}


def _roles(document: Document, span: Span) -> set[str]:
    token = document.token_from(span.start)
    return {token.role} if token else set()


def _head_roles(document: Document, span: Span) -> set[str]:
    token = document.token_from(span.start)
    return {document.tokens[token.head].role} if token else set()


def _next_tags(document: Document, span: Span) -> set[str]:
    return {document.tag_from(span.end)} if document.word_after(span.end) else set()


def _dependents(document: Document, span: Span) -> set[str]:
    return {token.role for token in document.children(document.index_from(span.start))}


def _objects(document: Document, span: Span) -> set[str]:
    children = document.children(document.index_from(span.start))
    return {plain(token.text) for token in children if token.role == "dobj"}


def _later(document: Document, span: Span) -> set[str]:
    end = min(document.sentence_at(span.start).end, span.end + 400)
    return {plain(word) for word in WORD.findall(document.text, span.end, end)}


_REQUIRED: Mapping[str, _Reader] = {
    "tags": lambda document, span: {document.tag_from(span.start)},
    "roles": _roles,
    "next_tags": _next_tags,
    "object": _objects,
    "before": _following,
    "after": _preceding,
    "head_roles": _head_roles,
    "has_later": _later,
    "has": _dependents,
    "has_earlier": lambda document, span: set(document.words_before(span.start)),
}
_FORBIDDEN: Mapping[str, _Reader] = {
    "not_before": _following,
    "not_after": _preceding,
    "lacks": _dependents,
    "unless_later": _later,
}
