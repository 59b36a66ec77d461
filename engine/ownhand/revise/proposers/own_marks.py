"""Brings a text's commas, dashes, brackets, semicolons and dots toward a writer's rates."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from ownhand.style.habits.pauses import (
    BRACKET,
    COMMA,
    DASH,
    DOTS,
    GAP,
    NONE,
    SEMICOLON,
    STOP,
    Pause,
    mark_of,
    pauses,
)
from ownhand.style.habits.table import Entry
from ownhand.text.document import WORD, Document, as_inner
from ownhand.text.edits import Edit, Span
from ownhand.text.sentences import count_words

_MARKS = {
    SEMICOLON: ("semicolons", 0.0004),
    BRACKET: ("brackets", 0.0039),
    DASH: ("dashes", 0.001),
    DOTS: ("dots", 0.0014),
    COMMA: ("commas", 0.035),
}
"""With its uses for each word among the training authors. The first has the first pick."""
_PRIOR_WORDS, _FEWEST_USES = 150, 2
_STRESS = 80
"""Few places are free, so a text also gets what sets the writer apart in so many more words."""
_MOST_CHARACTERS = 120_000


@dataclass(frozen=True)
class OwnMarks:
    """For one call."""

    samples: Sequence[str] = field(repr=False)
    barred: Container[str]
    """The marks that may not come."""
    random: Random
    share: float
    """Of the way to the writer's rates, for a weak search."""

    def edits(self, document: Document) -> Iterator[Edit]:
        lacking, free, set_off = self._lacking(document.text), [*pauses(document)], set[Span]()
        self.random.shuffle(free)
        for pause in free:
            reach = {document.sentence_at(at) for at in (pause.span.start, pause.span.end)}
            marks = _MARKS if set_off.isdisjoint(reach) else [COMMA]
            wanted = [mark for mark in marks if lacking[mark] > 0 and self._may_come(mark)]
            if lacking[pause.mark] < 0:
                wanted += [NONE, COMMA]
            elif pause.mark not in (NONE, STOP, COMMA):
                continue
            if (mark := next((own for own in wanted if own in pause.others), None)) is not None:
                set_off |= reach if mark not in (NONE, COMMA) else set()
                lacking.update({mark: -1, pause.mark: 1} if mark else {pause.mark: 1})
                yield from self._edits(document, pause, mark)

    def _lacking(self, text: str) -> Counter[str]:
        """Of each mark, rounded by lot. It is negative if the text has too many."""
        present, words = Counter(map(mark_of, GAP.finditer(text))), count_words(text)
        found, known = Counter[str](), count_words(self._latest) + _PRIOR_WORDS
        for mark, (_, usual) in _MARKS.items():
            rate = (self._forms[mark].total() + _PRIOR_WORDS * usual) / known
            due = rate * words + _STRESS * (rate - usual) - present[mark]
            found[mark] = math.floor(self.share * due + self.random.random())
        return found

    def _may_come(self, mark: str) -> bool:
        return mark not in self.barred and self._forms[mark].total() >= _FEWEST_USES

    def _edits(self, document: Document, pause: Pause, mark: str) -> Iterator[Edit]:
        """Both ends of an aside are one edit, so that neither can be rejected alone."""
        is_more = mark not in (NONE, COMMA) or pause.mark == NONE
        name, _ = _MARKS[mark if is_more else pause.mark]
        reason = f"You use {'more' if is_more else 'fewer'} {name} than this text does."
        text, end = document.text, pause.span.end
        new = f"{mark} " if mark in (NONE, COMMA) else self._forms[mark].most_common(1)[0][0]
        if pause.aside and mark == BRACKET:
            new, end = f"{new}{pause.aside.of(text)})", pause.aside.end
        elif pause.aside and pause.mark == BRACKET:
            end = pause.aside.end + 1
            new += pause.aside.of(text) + "," * bool(document.word_after(end))
        yield Edit(Span(pause.span.start, end), new, "punctuation", reason)
        inner = pause.mark == STOP and (first := WORD.match(text, end)) and as_inner(first[0])
        if inner and inner[0] != text[end]:
            yield Edit(Span(end, end + 1), inner[0], "case", reason)

    @cached_property
    def _latest(self) -> str:
        return "\n".join(self.samples)[-_MOST_CHARACTERS:]

    @cached_property
    def _forms(self) -> defaultdict[str, Counter[str]]:
        """How the writer types each mark, with its spaces."""
        found = defaultdict[str, Counter[str]](Counter)
        for gap in GAP.finditer(self._latest):
            found[mark_of(gap)][gap[0]] += 1
        return found


def barred_marks(coming: Sequence[Entry], off: Container[str]) -> set[str]:
    """Those that are turned off in the writer's table; and dots, unless the table brings them."""
    joins = {DASH: "habit:join_clauses=dash", SEMICOLON: "habit:join_clauses=semicolon"}
    has_dots = any(own.kind == "join" and not own.form.strip(" .…") for own in coming)
    return {mark for mark, key in joins.items() if key in off} | (set() if has_dots else {DOTS})
