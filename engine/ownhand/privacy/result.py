"""The text to post, from a post's findings, its changes of wording and the user's decisions.

The wording was proposed on a text whose details were already generalized, so no wording and no
alternative holds one. Where the user decides otherwise, the stand-in is exchanged inside the
wording; if it cannot be found there exactly once, the sentence keeps the writer's wording.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

import regex

from ownhand.privacy.decisions import KEEP, Decisions, Typed
from ownhand.privacy.finding import HIDDEN_MARK, Finding
from ownhand.text.edits import Edit, Span, apply_edits, landed
from ownhand.text.sentences import sentences

_OWN_WORDS, _DROPPED = "You wrote this.", "You dropped this sentence."


@dataclass(frozen=True)
class Mark:
    """A place in the result. That of a detail may lie inside that of a wording."""

    span: Span
    """In the result; empty where something was taken out."""
    source: Span
    """In the original."""
    kind: Literal["detail", "wording", "typed", "dropped"]
    finding: Finding | None = None
    is_kept: bool = False
    """The detail, or the writer's own wording, is still there."""


@dataclass(frozen=True)
class Result:
    original: str = field(repr=False)
    text: str = field(repr=False)
    edits: tuple[Edit, ...] = field(repr=False)
    """Against the original, sorted and without overlaps."""
    marks: tuple[Mark, ...] = field(repr=False)
    decisions: Decisions = field(repr=False)

    @property
    def exposed(self) -> list[Finding]:
        """The telling details that are still in the text, each once, the most telling first."""
        kept = (mark.finding for mark in self.marks if mark.finding and mark.is_kept)
        telling = {finding.key: finding for finding in kept if finding.default != "keep"}
        return sorted(telling.values(), key=lambda finding: finding.fits)

    @property
    def is_checked(self) -> bool:
        return all(typed.findings is not None for typed in self.decisions.typed)

    def typed(self, span: Span, text: str) -> Decisions:
        """The decisions after the user has replaced `span` of the result with `text`."""
        touched = [span, *(s for s in sentences(self.text) if s.touches(span))]
        touched += [m.span for m in self.marks if m.kind == "typed" and m.span.touches(span)]
        reach = Span(min(s.start for s in touched), max(s.end for s in touched))
        landings = landed(self.edits)
        inside = [
            (place, edit)
            for place, edit in landings
            if place.overlaps(reach)
            or place in touched
            or (edit.kind == "typed" and place.touches(span))
        ]
        reach = Span(
            min([reach.start, *(place.start for place, _ in inside)]),
            max([reach.end, *(place.end for place, _ in inside)]),
        )
        covered = {edit for _, edit in inside}
        before = (e for p, e in landings if p.end <= reach.start and e not in covered)
        start = reach.start - sum(edit.growth for edit in before)
        source = Span(start, start + reach.end - reach.start - sum(e.growth for e in covered))
        new = self.text[reach.start : span.start] + text + self.text[span.end : reach.end]
        gone = {edit.span for edit in covered}
        others = (typed for typed in self.decisions.typed if typed.span not in gone)
        return replace(self.decisions, typed=(*others, Typed(source, new)))


@dataclass(frozen=True)
class _Change:
    edit: Edit
    marks: Sequence[Mark]
    """Their spans count in the replacement."""


class _Original:
    """Gives the writer's own words back without the hidden marks that are to go."""

    def __init__(self, text: str, hidden: Sequence[Finding], decisions: Decisions) -> None:
        self._text = text
        self._edits = [edit for mark in hidden if (edit := decisions.choice(mark).edit(mark))]

    def of(self, span: Span) -> str:
        first, last = (
            bisect_left(self._edits, place, key=lambda edit: edit.span.start)
            for place in (span.start, span.end)
        )
        inside = (edit for edit in self._edits[first:last] if edit.span.end <= span.end)
        return apply_edits(span.of(self._text), [edit.shifted(-span.start) for edit in inside])


def assemble(
    original: str, findings: Sequence[Finding], wording: Sequence[Edit], decisions: Decisions
) -> Result:
    """`findings` are in the order of the text. Where two changes meet, the earlier kind wins."""
    details = [finding for finding in findings if finding.kind != HIDDEN_MARK]
    hidden = [finding for finding in findings if finding.kind == HIDDEN_MARK]
    own, taken = _Original(original, hidden, decisions), list[_Change]()
    for change in (
        *(_typed(typed, decisions) for typed in decisions.typed),
        *_dropped(original, details, decisions),
        *_worded(own, details, wording, decisions),
        *(_detail(own, finding, decisions) for finding in (*details, *hidden)),
    ):
        span = change.edit.span
        place = bisect_right(taken, span, key=lambda other: other.edit.span)
        if not any(
            other.edit.span.overlaps(span) for other in taken[max(0, place - 1) : place + 1]
        ):
            taken.insert(place, change)
    marks, shift = list[Mark](), 0
    for change in taken:
        start = change.edit.span.start + shift
        marks += [replace(mark, span=mark.span.shifted(start)) for mark in change.marks]
        shift += change.edit.growth
    edits = tuple(
        edit
        for edit in (change.edit for change in taken)
        if edit.kind == "typed" or edit.replacement != edit.span.of(original)
    )
    return Result(original, apply_edits(original, edits), edits, tuple(marks), decisions)


def reach(finding: Finding) -> Span:
    """All that any choice for it may replace."""
    span = (finding.proposal or finding._removal).span
    return Span(min(span.start, finding.span.start), max(span.end, finding.span.end))


def _detail(original: _Original, finding: Finding, decisions: Decisions) -> _Change:
    edit, span = decisions.choice(finding).edit(finding), reach(finding)
    inner = edit.span if edit else finding.span
    before, after = (
        original.of(Span(span.start, inner.start)),
        original.of(Span(inner.end, span.end)),
    )
    words = edit.replacement if edit else original.of(inner)
    mark = Mark(Span(0, len(words)).shifted(len(before)), finding.span, "detail", finding, not edit)
    return _Change(Edit(span, before + words + after, finding.kind, finding.reason), [mark])


def _typed(typed: Typed, decisions: Decisions) -> _Change:
    """What was typed changes only by a choice that the user has made, never by default."""
    findings = typed.findings or ()
    choices = {finding.key: decisions.details.get(finding.key, KEEP) for finding in findings}
    own = assemble(typed.text, findings, (), Decisions(choices))
    marks = [Mark(Span(0, len(own.text)), typed.span, "typed")]
    marks += [replace(mark, source=typed.span) for mark in own.marks]
    return _Change(Edit(typed.span, own.text, "typed", _OWN_WORDS), marks)


def _dropped(original: str, details: Sequence[Finding], decisions: Decisions) -> Iterator[_Change]:
    """A sentence goes with the space after it, or before it if it ends a paragraph."""
    dropped = [finding for finding in details if decisions.choice(finding).action == "drop"]
    spans = sentences(original) if dropped else []
    going = [[f for f in dropped if reach(f).overlaps(span)] for span in spans]
    number = 0
    while number < len(spans):
        first = number
        while number < len(spans) and going[number]:
            number += 1
        if number > first:
            start, end = spans[first].start, spans[number - 1].end
            before = original[spans[first - 1].end : start] if first else None
            after = original[end : spans[number].start] if number < len(spans) else None
            if after is not None and (before is None or after.count("\n") <= before.count("\n")):
                end += len(after)
            else:
                start -= len(before or "")
            span, own = Span(start, end), dict.fromkeys(chain(*going[first:number]))
            marks = [Mark(Span(0, 0), span, "dropped", finding) for finding in own]
            yield _Change(Edit(span, "", "dropped", _DROPPED), marks)
        number += 1


def _worded(
    original: _Original, details: Sequence[Finding], wording: Sequence[Edit], decisions: Decisions
) -> Iterator[_Change]:
    proposed = {edit.span: edit for edit in wording}
    chosen = [
        (proposed.get(s, Edit(s, "", "rewording", "")), w) for s, w in decisions.wordings.items()
    ]
    chosen += [(edit, edit.replacement) for edit in wording if edit.span not in decisions.wordings]
    for edit, text in chosen:
        span = edit.span
        first = bisect_right(details, span.start, key=lambda finding: reach(finding).end)
        inside = details[first : bisect_left(details, span.end, key=lambda f: reach(f).start)]
        cut = [f for f in inside if reach(f).start < span.start or span.end < reach(f).end]
        # What is only listed, such as a rare phrase of the samples, must not shield its own words.
        if any(f.default != "keep" or decisions.choice(f).edit(f) for f in cut):
            continue
        inside = [f for f in inside if f not in cut]
        settled = None if text is None else _settled(original, text, inside, decisions)
        changes = settled
        if text is None or changes is None:
            text, changes = original.of(span), []
            for change in (_detail(original, finding, decisions) for finding in inside):
                ends = (change.edit.span.start, change.edit.span.end)
                place = Span(*(len(original.of(Span(span.start, end))) for end in ends))
                changes.append(replace(change, edit=replace(change.edit, span=place)))
        new = apply_edits(text, [change.edit for change in changes])
        marks = [Mark(Span(0, len(new)), span, "wording", is_kept=settled is None)]
        changes.sort(key=lambda change: change.edit.span)
        for (place, _), change in zip(landed(c.edit for c in changes), changes, strict=True):
            marks += [replace(mark, span=mark.span.shifted(place.start)) for mark in change.marks]
        yield _Change(replace(edit, replacement=new), marks)


def _settled(
    original: _Original, text: str, inside: Sequence[Finding], decisions: Decisions
) -> list[_Change] | None:
    """The changes that carry the decisions into a wording; None if it cannot take them."""
    changes: list[_Change] = []
    for finding in inside:
        usual, wanted = (
            _detail(original, finding, Decisions()),
            _detail(original, finding, decisions),
        )
        old, new = usual.edit.replacement, wanted.edit.replacement
        found = places(old, text)
        is_hidden = not wanted.marks[0].is_kept and finding.default != "keep"
        detail = original.of(finding.span)
        if is_hidden and not places(detail, old) and places(detail, text):
            return None
        free = [p for p in found if not any(p.overlaps(change.edit.span) for change in changes)]
        if new != old and (len(found) != 1 or not free):
            return None
        if free:
            standing = free[0].of(text)
            if new == old:
                new = standing
            elif standing[0].isupper() and old[0].islower():
                new = new[:1].upper() + new[1:]
            changes.append(
                replace(wanted, edit=replace(wanted.edit, span=free[0], replacement=new))
            )
        else:
            # It has no place of its own in this wording, so it is marked at the start.
            nowhere = [replace(mark, span=Span(0, 0)) for mark in wanted.marks]
            changes.append(_Change(Edit(Span(0, 0), "", "", ""), nowhere))
    return changes


def places(phrase: str, text: str) -> list[Span]:
    """Where `phrase` stands as whole words, in any letter case."""
    if not phrase.strip():
        return []
    body = regex.sub("['’]", "['’]", regex.escape(phrase))
    whole = rf"(?:(?<!\w)|(?!\w)){body}(?:(?!\w)|(?<!\w))"
    return [Span(*match.span()) for match in regex.finditer(whole, text, regex.IGNORECASE)]
