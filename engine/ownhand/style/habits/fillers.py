"""Laughter, smileys and opening fillers. They can be removed, and are never added."""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice
from ownhand.style.habits.document import END, WORD, Document, plain, rule_words
from ownhand.text.edits import Span
from ownhand_resources import table

_LAUGH = r"(?:[Ll]o+l(?:ol)*|LOL|[Ll]mf?ao+|LMF?AO+|a?[Hh]a(?:ha)+h?|[Hh]ehe+|[Hh]ah)"
_SHORTEST_REST = 3


def asides(document: Document) -> Iterator[Choice]:
    """A laugh or a face after a clause."""
    for habit, pattern in _aside_patterns().items():
        for match in pattern.finditer(document.text):
            rest = _without_aside(document, match)
            if rest is not None:
                yield Choice(habit, Span(*match.span()), "present", {"none": rest})


def openers(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = _opener_pattern().match(document.text, sentence.start, sentence.end)
        if (
            not match
            or len(WORD.findall(document.text, match.start("word"), sentence.end)) < _SHORTEST_REST
        ):
            continue
        # "Honestly speaking" and "to be honest with you" are longer phrases.
        word = match["word"]
        if match["comma"] or plain(word).partition("'")[0] in rule_words("after_opener"):
            is_capital = match[0][0].isupper() and word.islower()
            rest = word[0].upper() + word[1:] if is_capital else word
            habit = "laughter" if match["laugh"] else "opener"
            yield Choice(habit, Span(*match.span()), "present", {"none": rest})


def _without_aside(document: Document, match: regex.Match[str]) -> str | None:
    """What has to stand in the aside's place, since it often doubles as a full stop."""
    before = document.word_before(match.start())
    if before in rule_words("mention_words"):
        return None
    is_closed = document.text[match.start() - 1] in ".!?…"
    if match["word"] is None:
        is_punctuated = document.text[match.end() : match.end() + 1] in tuple(".!?,)")
        if is_closed and is_punctuated:
            return None
        return "" if is_closed or is_punctuated or not document.capitalizes or not before else "."
    word: str = match["word"]
    if is_closed:
        return f" {document.as_opening(word)}"
    if word in rule_words("conjunctions"):
        return f", {word}"
    starts_clause = word[0].isupper() or plain(word).partition("'")[0] in rule_words(
        "clause_starts"
    )
    is_complete = before and before not in rule_words("unfinished")
    return f". {document.as_opening(word)}" if starts_clause and is_complete else None


@cache
def _aside_patterns() -> dict[str, regex.Pattern[str]]:
    faces = "|".join(map(regex.escape, sorted(rule_words("smileys"), key=len, reverse=True)))
    closers = "|".join(table("rules")["closers"])
    then = rf"(?:(?=[.!?,)]|[^\S\n]*(?:\n|\Z))| (?P<word>{WORD.pattern}))"
    after_text = r"(?<=[\p{L}\d.!?…])"
    return {
        "laughter": regex.compile(rf"{after_text},? {_LAUGH}{END}{then}"),
        "opener": regex.compile(rf"{after_text},? (?:{closers}){END}{then}"),
        "smiley": regex.compile(rf"{after_text}(?: |(?=\p{{So}}))(?:{faces})+{then}"),
    }


@cache
def _opener_pattern() -> regex.Pattern[str]:
    always = "|".join(table("rules")["openers"])
    with_comma = "|".join(table("rules")["openers_with_comma"])
    return regex.compile(
        rf"(?:(?P<laugh>{_LAUGH})|(?i:{always})|(?i:{with_comma})(?=,))(?P<comma>,?) "
        rf"(?P<word>{WORD.pattern})"
    )
