"""A post with its details generalized. This, and never the original, is what gets reworded."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from ownhand.privacy.decisions import Decisions
from ownhand.privacy.finding import HIDDEN_MARK
from ownhand.privacy.post import Post
from ownhand.privacy.repeats import repeats
from ownhand.privacy.result import assemble
from ownhand.text.document import WORD
from ownhand.text.edits import Edit, Span, apply_edits, enclosing, landed, numbers_at
from ownhand.text.sentences import sentences


class Generalized:
    def __init__(self, post: Post) -> None:
        result = assemble(post.original, post.findings, (), Decisions())
        self.text, self._places = result.text, landed(result.edits)
        self.left = tuple(m.span.of(self.text) for m in result.marks if m.finding and m.is_kept)
        """The findings that stay unless the user says otherwise."""
        self._spans = [place for place, _ in self._places]
        self._growth = [0, *accumulate(edit.growth for edit in result.edits)]

    @property
    def stand_ins(self) -> tuple[str, ...]:
        """To lock. A reported remark is better reworded, and a sentence may need a capital."""
        starts = {sentence.start for sentence in sentences(self.text)}
        words = [
            (place, edit.replacement.strip(" ,"))
            for place, edit in self._places
            if edit.kind not in (HIDDEN_MARK, "remark")
        ]
        uncased = {own for place, own in words if place.start in starts and own[:1].islower()}
        return tuple(dict.fromkeys(own for _, own in words if own and own not in uncased))

    def span(self, original: Span) -> Span:
        """Where whole sentences of the original are in this text."""
        before = sum(e.growth for _, e in self._places if e.span.end <= original.start)
        until = sum(e.growth for _, e in self._places if e.span.start < original.end)
        return Span(original.start + before, original.end + until)

    def lifted(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """Edits of this text, restated against the original. Each takes in the stand-ins that it
        touches, and those that touch the same one become one.
        """
        groups: list[tuple[Span, list[Edit]]] = []
        for edit in sorted(edits, key=lambda edit: edit.span):
            spans = [edit.span, *(self._spans[n] for n in numbers_at(self._spans, edit.span))]
            members = [edit]
            if groups and any(map(groups[-1][0].overlaps, spans)):
                earlier, own = groups.pop()
                spans, members = [*spans, earlier], [*own, edit]
            groups.append((enclosing(spans), members))
        return tuple(self._lifted(reach, members) for reach, members in groups)

    def _lifted(self, reach: Span, members: list[Edit]) -> Edit:
        def worded(first: str) -> str:
            own = [replace(members[0], replacement=first), *members[1:]]
            return apply_edits(reach.of(self.text), [edit.shifted(-reach.start) for edit in own])

        inside, first = numbers_at(self._spans, reach), members[0]
        before, until = (self._growth[n] for n in (inside.start, max(inside.start, inside.stop)))
        return replace(
            first,
            span=Span(reach.start - before, reach.end - until),
            replacement=worded(first.replacement),
            alternatives=tuple(map(worded, first.alternatives)),
        )


def taken_out(original: str, decisions: Decisions) -> tuple[str, ...]:
    """What the user has hidden or typed over. A second run still finds it in the original."""
    found = [
        own.span.of(original) for chosen in decisions.chosen for own in repeats(chosen, original)
    ]
    for typed in decisions.typed:
        found += {*WORD.findall(typed.span.of(original))} - {*WORD.findall(typed.text)}
    return tuple(found)
