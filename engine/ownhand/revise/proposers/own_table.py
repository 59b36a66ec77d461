"""Applies a writer's table: backward to take their spellings out, and forward at their rates."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import TypeVar

import regex

from ownhand.style.habits.endings import closing_stops
from ownhand.style.habits.neighbours import Use, uses_in
from ownhand.style.habits.respelling import may_replace, restated, stands_for
from ownhand.style.habits.table import DROPPED_G, Entry, breaks_in, has_dropped_g, is_word
from ownhand.text.document import WORD, Document, as_inner, rule_words
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.lexicon import plain
from ownhand.text.sentences import count_words
from ownhand_resources import table

T = TypeVar("T")

_USUAL = 0.5
"""A form with this rate is simply how the writer writes, and enters even a text about harm."""
_ONLY_A_STOP = 0.15
"""To someone who ends so many sentences with it, an exclamation mark adds no feeling."""
_SHORTEST_OPENED, _NEAR = 5, 60
"""In words, and in characters."""


@dataclass(frozen=True)
class OwnTable:
    """For one call. It holds words of the samples."""

    leaving: Mapping[str, str] = field(repr=False)
    """The plain word for each spelling that is to go."""
    coming: Sequence[Entry] = field(repr=False)
    locked: Sequence[str] = field(repr=False)
    random: Random
    share: float = 1.0
    """Of the writer's rates, for a weak search."""

    def plainly(self, text: str) -> list[Edit]:
        document, edits = Document(text if self.leaving else "", locked=self.locked), []
        for use in _free_uses(document):
            is_short = DROPPED_G in self.leaving and has_dropped_g(use.word)
            word = f"{use.word}g" if is_short else self.leaving.get(use.word)
            # A neighbour such as "2" may be meant either way.
            if word and any(may_replace(own, word) for own in (use, restated(use, self.leaving))):
                reason = f"Few people write “{use.word}” for “{word}”."
                edits.append(_edit(document, use, word, reason))
        return edits

    def in_own_hand(self, text: str) -> list[Edit]:
        """Where two would begin at the same word, the first of them is made."""
        document = Document(text if self.coming else "", locked=self.locked)
        edits: dict[int, Edit] = {}
        for edit in (*self._openers(document), *self._spellings(document), *self._marks(document)):
            edits.setdefault(edit.span.start, edit)
        return list(edits.values())

    def spellings_only(self) -> "OwnTable":
        return replace(self, coming=self._entries("spelling"))

    def respelled(self, text: str) -> str:
        return apply_edits(text, self._spellings(Document(text, locked=self.locked)))

    def _spellings(self, document: Document) -> Iterator[Edit]:
        entries = self._entries("spelling")
        drops_g = any(own.form == DROPPED_G for own in self.coming)
        places = defaultdict[str, list[Use]](list)
        for use in _free_uses(document) if entries else ():
            is_ing = drops_g and use.word.endswith("ing") and has_dropped_g(use.word[:-1])
            places["-ing" if is_ing else use.word].append(use)
        for own in entries:
            free = [use for use in places[own.plain] if _reads_back(document, use, own)]
            chosen = set(self._drawn(own, free, len(places[own.plain]), len(places[own.form])))
            places[own.plain] = [use for use in places[own.plain] if use not in chosen]
            for use in (use for use in free if use in chosen):
                form = use.word[:-1] if own.form == DROPPED_G else own.form
                yield _edit(document, use, form, str(own))

    def _marks(self, document: Document) -> Iterator[Edit]:
        """Only a plain full stop gives way, so a question or a shout stays what it was."""
        text, present = document.text, Counter(own[:2] for own in breaks_in(document.text))
        ends = [choice.span for choice in closing_stops(document) if choice.others]
        gaps = (Span(a.end - 1, b.start) for a, b in pairwise(document.sentences))
        joins = [gap for gap in gaps if regex.match(r"\p{L}\. +\p{L}", text, pos=gap.start - 1)]
        for kind, places in (("join", joins), ("ending", ends)):
            free = [span for span in places if not document.is_protected(span)]
            total = sum(count for (own, _), count in present.items() if own == kind)
            entries = self._entries(kind)
            is_lively = sum(own.rate for own in entries if "!" in own.form) >= _ONLY_A_STOP
            for own in entries:
                fitting = [span for span in free if _suits(document, span, own.form, is_lively)]
                shown = present[own.kind, own.form.rstrip()]
                chosen = set(self._drawn(own, fitting, total - shown, shown))
                free = [span for span in free if span not in chosen]
                for span in chosen:
                    yield Edit(span, own.form, "punctuation", str(own))
                    yield from _going_on(document, span.end, own)

    def _openers(self, document: Document) -> Iterator[Edit]:
        """Only those that say nothing, and each once."""
        said = set(WORD.findall(plain(document.text)))
        firsts = [
            first
            for span in document.sentences
            if (first := WORD.match(document.text, span.start))
            and plain(first[0]).partition("'")[0] in rule_words("clause_starts")
            and count_words(body := span.of(document.text)) >= _SHORTEST_OPENED
            and "?" not in body
            and _inner(document, first)
        ]
        for own in self._entries("opener"):
            if own.form.rstrip(",") in rule_words("empty_openers") - said:
                for first in self._drawn(own, firsts, len(document.sentences), 0)[:1]:
                    opening = f"{document.as_opening(own.form)} {_inner(document, first)}"
                    yield Edit(Span(*first.span()), opening, "filler", str(own))

    def _entries(self, kind: str) -> list[Entry]:
        return [own for own in self.coming if own.kind == kind]

    def _drawn(self, own: Entry, free: Sequence[T], others: int, present: int) -> list[T]:
        """As many as bring the text to the writer's rate, rounded by lot."""
        due = int(self.share * own.rate * (others + present) + self.random.random()) - present
        return self.random.sample(free, max(0, min(due, len(free))))


def suiting(entries: Sequence[Entry], texts: Sequence[str]) -> Sequence[Entry]:
    """A text about harm or loss gets no slang and no cheer."""
    is_grim = entries and any(Document(text).is_grim for text in texts)
    return [own for own in entries if not is_grim or _is_sober(own)]


def _free_uses(document: Document) -> list[Use]:
    found = (use for use in uses_in(document.text) if is_word(document.text, use))
    return [use for use in found if not document.is_protected(use.span)]


def _edit(document: Document, use: Use, word: str, reason: str) -> Edit:
    dressed = document.dress(word, use.span)
    if use.word[0].isdigit() and document.opens_sentence(use.span.start):
        dressed = document.as_opening(dressed)
    return Edit(use.span, dressed, "spelling", reason)


def _going_on(document: Document, position: int, own: Entry) -> Iterator[Edit]:
    """After the mark, a small letter if the writer goes on with one."""
    first = WORD.match(document.text, position)
    inner = first and own.example.after.lstrip()[:1].islower() and _inner(document, first)
    if inner and inner[0] != document.text[position]:
        yield Edit(Span(position, position + 1), inner[0], "case", str(own))


def _inner(document: Document, first: regex.Match[str]) -> str | None:
    """A sentence's first word as it would stand inside one. None for a name."""
    is_fixed = document.is_protected(Span(*first.span())) or regex.match(
        r" (?!I\b)\p{Lu}", document.text, pos=first.end()
    )
    return None if is_fixed else as_inner(first[0])


def _reads_back(document: Document, use: Use, own: Entry) -> bool:
    """A digit may stand for a word only where nobody would take it for a number."""
    if not own.form.isdigit():
        return True
    around = document.text[max(use.span.start - _NEAR, 0) : use.span.end + _NEAR]
    as_digit = Use(use.before, own.form, use.after, use.span)
    return not regex.search(r"\d", around) and stands_for(as_digit, own.plain)


def _is_sober(own: Entry) -> bool:
    is_plain = own.form.strip(" .…") == "" or (own.kind == "spelling" and not own.form.isdigit())
    return is_plain and own.rate >= _USUAL


def _suits(document: Document, span: Span, mark: str, is_lively: bool) -> bool:
    """Dots suit any statement but a list, where they say "and so on". The others add cheer."""
    body = plain(document.text[document.sentence_at(span.start - 1).start : span.start])
    if not mark.strip(" .…"):
        return not regex.search(r"(?r), (?!and |or )\p{L}+(?: \p{L}+)?\Z", body)
    if document.is_negated(span.start) and not body.startswith("no problem"):
        return False
    is_glad = body.startswith(tuple(table("rules")["cheers"])) and " but " not in body
    return is_glad or ("!" in mark and is_lively)
