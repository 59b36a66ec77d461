"""Laughter, smileys and opening fillers. They can be removed, and are never added."""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice
from ownhand.text.document import END, WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import table

_LAUGH = r"(?:[Ll]o+l(?:ol)*|LOL|[Ll]mf?ao+|LMF?AO+|a?[Hh]a(?:ha)+h?|[Hh]ehe+|[Hh]ah)"
_INNER_WORD = regex.compile(r"(?<=\p{L}) (\p{Ll}+ly)(?= \p{L})")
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
        if word in ("though", "tho"):
            continue
        if match["comma"] or plain(word).partition("'")[0] in rule_words("after_opener"):
            is_capital = match[0][0].isupper() and word.islower()
            rest = word[0].upper() + word[1:] if is_capital else word
            habit = "laughter" if match["laugh"] else "opener"
            yield Choice(habit, Span(*match.span()), "present", {"none": rest})


def intensifiers(document: Document) -> Iterator[Choice]:
    for match in _INNER_WORD.finditer(document.text):
        if match[1] not in rule_words("intensifiers"):
            continue
        before, after = document.word_before(match.start()), document.word_after(match.end())
        # Beside a negation it is a hedge or a denial: "not really", "I really don't".
        is_negative = document.is_negated(match.end() + len(after) + 1)
        is_question = "?" in document.sentence_at(match.start()).of(document.text)
        is_meant = after in rule_words("meant_literally") or after == match[1] or not after
        # Before an adjective, "really" is a degree.
        is_degree = match[1] == "really" and document.tag_from(match.end()) not in ("VBP", "VBD")
        if before in rule_words("intensified_after") and not (
            is_negative or is_question or is_meant or is_degree
        ):
            yield Choice("intensifier", Span(*match.span()), "present", {"none": ""})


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
        rf"(?:(?P<laugh>{_LAUGH})|(?i:{always})|(?i:{with_comma})(?=,))"
        rf"(?P<comma>,?) (?P<word>{WORD.pattern})"
    )
