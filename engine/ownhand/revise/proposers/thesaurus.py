"""Swaps from `thesaurus.toml`. The models judge afterwards whether the sense fits."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import regex

from ownhand.revise.proposers.swap import Swap, swap_at
from ownhand.style.habits.conditions import Group, fits, is_written_as
from ownhand.style.habits.inflection import noun_forms, verb_forms
from ownhand.text.document import END, START, WORD, Document
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import table

_WORD_START = regex.compile(START + WORD.pattern)
_END = regex.compile(END)
_ANY_TAG = ""


@dataclass(frozen=True)
class _Entry:
    part: str
    form: str
    tag: str
    """That of the first word, if it is inflected."""
    others: Mapping[str, bool]
    """Each replacement, and whether it is casual."""
    group: Group


def synonyms(document: Document) -> Iterator[Swap]:
    seen = set()
    for word in _WORD_START.finditer(document.text):
        for entry in _entries().get(plain(word[0]), ()):
            span = Span(word.start(), word.start() + len(entry.form))
            if _is_there(document, span, entry) and not document.is_protected(span):
                for other, is_casual in entry.others.items():
                    if (span, other) not in seen:
                        seen.add((span, other))
                        yield swap_at(document, span, other, "thesaurus", is_casual)


def _is_there(document: Document, span: Span, entry: _Entry) -> bool:
    token = document.token_from(span.start)
    if not token or not is_written_as(document, span, entry.form):
        return False
    if entry.part == "verb":
        # "Pick up" is no kind of picking.
        particles = [
            t for t in document.children(document.index_from(span.start)) if t.role == "prt"
        ]
        is_part = token.tag == entry.tag and all(t.start < span.end for t in particles)
    elif entry.part == "noun":
        children = document.children(document.index_from(span.start))
        is_compound = any(t.role == "compound" for t in (token, *children))
        is_part = token.tag == entry.tag and not is_compound
    elif entry.part == "phrase" or " " in entry.form:
        is_part = True
    else:
        is_part = token.tag.startswith({"adjective": "JJ", "adverb": "RB"}[entry.part])
    is_whole = _END.match(document.text, span.end) is not None
    return is_part and is_whole and fits(document, span, entry.group)


@cache
def _entries() -> Mapping[str, list[_Entry]]:
    """By their first word."""
    found = defaultdict(list)
    for part, groups in table("thesaurus").items():
        for group in groups:
            same, sources, targets, casual = (
                [form for form in group.get(key, "").split(", ") if form]
                for key in ("same", "from", "into", "casual")
            )
            for source in (*same, *casual, *sources):
                for tag, form in _forms(part, source).items():
                    others = {
                        _forms(part, other)[tag]: other in casual
                        for other in (*same, *casual, *targets)
                        if other != source
                    }
                    first = WORD.findall(form)[0].lower()
                    found[first].append(_Entry(part, form, tag, others, group))
    return found


def _forms(part: str, phrase: str) -> Mapping[str, str]:
    if part not in ("verb", "noun"):
        return {_ANY_TAG: phrase}
    first, space, rest = phrase.partition(" ")
    inflected = verb_forms(first) if part == "verb" else noun_forms(first)
    return {tag: form + space + rest for tag, form in inflected.items()}
