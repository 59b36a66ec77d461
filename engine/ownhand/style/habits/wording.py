"""Abbreviations and interchangeable words, from the groups of `wording.toml`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

import regex

from ownhand.style.habits.choice import Choice, group_forms, group_name
from ownhand.style.habits.conditions import Group, fits, form_fits, has_own_stop, is_written_as
from ownhand.text.document import END, START, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import table


def interchangeable_words(document: Document) -> Iterator[Choice]:
    pattern, groups = _compiled()
    for match in pattern.finditer(document.text):
        span = Span(*match.span())
        # "Very very" is one emphasis.
        is_doubled = plain(match[0]) in (
            document.word_before(span.start),
            document.word_after(span.end),
        )
        if is_doubled or has_own_stop(document, span):
            continue
        for form, group in groups.get(plain(match[0]), ()):
            if is_written_as(document, span, form) and fits(document, span, group):
                yield _choice(document, span, form, group)
                break


def _choice(document: Document, span: Span, form: str, group: Group) -> Choice:
    may_leave = form_fits(document, span, form, group.get("leaves", {}))
    others = {
        other: document.dress(other, span)
        for other in group_forms(group)
        if may_leave
        and other != form
        and _suits_article(document, span, other)
        and form_fits(document, span, other, group.get("comes", {}))
    }
    # "It's hard tbh" does not say that it is hard to be honest.
    before = document.word_before(span.start)
    is_run_on = before not in ("", *rule_words("conjunctions"))
    if group.get("aside") and is_run_on and document.text[span.start - 1] == " ":
        span = Span(span.start - 1, span.end)
        others = {other: f", {text}" for other, text in others.items()}
    return Choice(group_name(group), span, form, others)


@cache
def _compiled() -> tuple[regex.Pattern[str], Mapping[str, list[tuple[str, Group]]]]:
    groups = defaultdict(list)
    for group in (group for section in table("wording").values() for group in section):
        for form in group_forms(group):
            groups[form.lower()].append((form, group))
    longest_first = sorted(groups, key=len, reverse=True)
    forms = "|".join(form.replace("'", "['’]") for form in longest_first)
    return regex.compile(f"{START}(?:{forms}){END}", regex.IGNORECASE), groups


def _suits_article(document: Document, span: Span, form: str) -> bool:
    article = document.word_before(span.start)
    return article not in ("a", "an") or (article == "an") == (form[0].lower() in "aeiou")
