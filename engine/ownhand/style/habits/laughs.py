"""Laughs and faces. No rule can tell a joke from a threat, so one only takes another's place."""

from collections.abc import Iterator
from functools import cache

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.text.document import END, START, Document, rule_words
from ownhand.text.edits import Span

_LAUGH = r"(?:[Ll]o+l(?:ol)*|LOL|[Ll]mf?ao+|LMF?AO+|a?[Hh]a(?:ha)+h?|[Hh]ehe+|[Hh]ah)"
_LAUGHS = ("lol", "haha")


def markers(document: Document) -> Iterator[Choice]:
    """Which laugh or face it is."""
    for match in _marker_pattern().finditer(document.text):
        span, face = Span(*match.span()), match["face"]
        if document.word_before(span.start) in rule_words("mention_words") and not face:
            continue
        space = " " if document.text[max(0, span.start - 1) : span.start].strip() else ""
        if not face or face in rule_words("laughing_faces"):
            variant = match[0].lower() if match[0].lower() in ("lol", "haha") else "own"
            is_capital = match[0].istitle() and document.opens_sentence(span.start)
            forms = {w: (space if face else "") + (w.title() if is_capital else w) for w in _LAUGHS}
            yield choice_among("laugh", span, variant, forms)
        elif face in rule_words("glad_faces") | rule_words("sad_faces"):
            common = ":)" if face in rule_words("glad_faces") else ":("
            variant = "plain" if match[0] == common else "own"
            yield choice_among("face", span, variant, {"plain": space + common})


@cache
def _faces() -> str:
    return "|".join(map(regex.escape, sorted(rule_words("smileys"), key=len, reverse=True)))


@cache
def _marker_pattern() -> regex.Pattern[str]:
    face = rf"(?:(?<!\S)|(?=\p{{So}}))(?P<face>{_faces()})(?P=face)*+(?=[\s.!?,]|\Z)"
    return regex.compile(rf"{START}{_LAUGH}{END}|{face}")
