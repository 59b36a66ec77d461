"""Abbreviations and interchangeable words, from the groups of `wording.toml`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import regex

from ownhand.style.habits.choice import Choice, group_forms, group_name
from ownhand.style.habits.document import END, START, Document, plain
from ownhand.text.edits import Span
from ownhand.text.sentences import ends_in_abbreviation
from ownhand_resources import table

Group = Mapping[str, Any]


def interchangeable_words(document: Document) -> Iterator[Choice]:
    pattern, groups = _compiled()
    for match in pattern.finditer(document.text):
        span = Span(*match.span())
        if _has_own_stop(document, span):
            continue
        for form, group in groups.get(plain(match[0]), ()):
            if _is_written_as(document, span, form) and _fits(document, span, group):
                is_fixed = group.get("one_way") and form in group["forms"]
                others = {
                    other: document.dress(other, span)
                    for other in group_forms(group)
                    if other != form and not is_fixed and _suits_article(document, span, other)
                }
                yield Choice(group_name(group), span, form, others)
                break


@cache
def _compiled() -> tuple[regex.Pattern[str], Mapping[str, list[tuple[str, Group]]]]:
    groups = defaultdict(list)
    for group in (group for section in table("wording").values() for group in section):
        for form in group_forms(group):
            groups[form.lower()].append((form, group))
    longest_first = sorted(groups, key=len, reverse=True)
    forms = "|".join(form.replace("'", "['’]") for form in longest_first)
    return regex.compile(f"{START}(?:{forms}){END}", regex.IGNORECASE), groups


def _has_own_stop(document: Document, span: Span) -> bool:
    """The stop of "esp." or "prof." would end the sentence if the word were written out."""
    if not document.text.startswith(".", span.end):
        return False
    goes_on = regex.match(r"\.(?:[,;:]| \p{Ll})", document.text, pos=span.end)
    return ends_in_abbreviation(document.text, span.end) or bool(goes_on and document.capitalizes)


def _is_written_as(document: Document, span: Span, form: str) -> bool:
    """Other capitals mark a name or an acronym: "BC", "the Super Bowl", "Smith & Sons"."""
    written = span.of(document.text).replace("’", "'")
    if form == "&":
        around = document.text[max(0, span.start - 30) : span.end + 3]
        return bool(regex.search(r"\b\p{Ll}+ & \p{Ll}", around))
    if written == form or (form.startswith("I ") and written == form.lower()):
        return True
    return document.opens_sentence(span.start) and written == form[0].upper() + form[1:]


def _fits(document: Document, span: Span, group: Group) -> bool:
    token = document.token_from(span.start)
    after = document.word_after(span.end)
    following = {after or ".", document.text[span.end : span.end + 1]}
    preceding = {document.word_before(span.start) or "."}
    required = {
        "tags": {token.tag if token else ""},
        "roles": {token.role if token else ""},
        "next_tags": {document.tag_from(span.end) if after else ""},
        "object": _objects(document, span) if "object" in group else set(),
        "before": following,
        "after": preceding,
    }
    if any(
        key in group and found.isdisjoint(group[key].split()) for key, found in required.items()
    ):
        return False
    if following & set(group.get("not_before", "").split()):
        return False
    if preceding & set(group.get("not_after", "").split()):
        return False
    if group.get("opens") and not document.opens_sentence(span.start):
        return False
    return not (group.get("affirmative") and document.is_negated(span.start))


def _objects(document: Document, span: Span) -> set[str]:
    verb = document.index_from(span.start)
    nearby = document.tokens[verb : verb + 6]
    return {plain(token.text) for token in nearby if (token.role, token.head) == ("dobj", verb)}


def _suits_article(document: Document, span: Span, form: str) -> bool:
    article = document.word_before(span.start)
    return article not in ("a", "an") or (article == "an") == (form[0].lower() in "aeiou")
