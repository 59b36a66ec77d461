"""The text to post, from a post's findings, its changes of wording and the user's decisions.

The wording was proposed on a text whose details were already generalized, so no wording and no
alternative holds one. Where the user decides otherwise, the stand-in is exchanged inside the
wording; if it cannot be found there exactly once, the sentence keeps the writer's wording.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import groupby
from typing import Literal

import regex

from ownhand.privacy.decisions import KEEP, PROPOSAL, Choice, Decisions, Excerpt, Mention, Typed
from ownhand.privacy.finding import HIDDEN_MARK, Finding
from ownhand.text.edits import Edit, Span, apply_edits, enclosing, landed, numbers_at
from ownhand.text.sentences import sentences

_OWN_WORDS, _DROPPED = "You wrote this.", "You dropped this sentence."
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)\S*"), regex.compile(r"\S*")


@dataclass(frozen=True)
class Mark:
    """A place in the result. That of a detail may lie inside that of a wording."""

    span: Span
    """In the result; empty where something was taken out."""
    source: Span
    """In the original."""
    kind: Literal["detail", "wording", "offer", "typed", "dropped"]
    finding: Finding | None = None
    is_kept: bool = False
    """The detail, or the writer's own wording, is still there."""
    mention: Mention | None = field(default=None, compare=False, repr=False)
    """Of a detail that has a place of its own. Its span counts from the start of the mark."""


@dataclass(frozen=True)
class _Change:
    edit: Edit
    marks: Sequence[Mark]
    """Their spans count in the replacement."""


@dataclass(frozen=True)
class Result:
    original: str = field(repr=False)
    text: str = field(repr=False)
    edits: tuple[Edit, ...] = field(repr=False)
    """Against the original, sorted and without overlaps."""
    marks: tuple[Mark, ...] = field(repr=False)
    decisions: Decisions = field(repr=False)
    _changes: Sequence[_Change] = field(repr=False, compare=False)
    """Like `edits`, with those that leave their words as they are."""

    @property
    def exposed(self) -> list[Finding]:
        """The telling details that are still in the text, each once, the most telling first."""
        kept = (mark.finding for mark in self.marks if mark.finding and mark.is_kept)
        telling = {finding.key: finding for finding in kept if finding.is_telling}
        return sorted(telling.values(), key=lambda finding: finding.fits)

    @property
    def is_checked(self) -> bool:
        """Whether all that the user has typed has been read for details."""
        decisions = self.decisions
        is_read = all(typed.is_checked for typed in decisions.typed)
        return is_read and all(choice.is_checked for choice in decisions.details.values())

    def place(self, source: Span) -> Span:
        """Where `source` of the original is in the text, with the whole of each change in it."""
        first = bisect_right(self._changes, source.start, key=lambda change: change.edit.span.end)
        last = bisect_left(self._changes, source.end, key=lambda change: change.edit.span.start)
        source = enclosing([source, *(change.edit.span for change in self._changes[first:last])])
        return Span(source.start + self._growth(first), source.end + self._growth(last))

    def typed(self, span: Span, text: str) -> Decisions:
        """The decisions after the user has replaced `span` of the text with `text`."""
        old, start, end = self.text, span.start, span.end
        before, after = _WORD_BEFORE.match(old, 0, start), _WORD_AFTER.match(old, end)
        if before and (text + old[end : end + 1])[:1].strip():
            start = before.start()
        if after and (old[span.start - 1 : span.start] + text)[-1:].strip():
            end = after.end()
        piece, place, others = self._piece(Span(start, end))
        cut = span.shifted(-place.start)
        growth = len(text) - (cut.end - cut.start)
        mentions = tuple(
            mention if mention.span.end <= cut.start else mention.shifted(growth)
            for mention in piece.mentions
            if not mention.span.overlaps(cut)
        )
        new = Typed(piece.span, piece.text[: cut.start] + text + piece.text[cut.end :], mentions)
        return replace(self.decisions, typed=(*others, new))

    def noted(self, span: Span, found: Sequence[Finding] = ()) -> Decisions:
        """The decisions with `span` of the text as if typed, and with details `found` in it."""
        piece, place, others = self._piece(span)
        new = [replace(mention_of(f, Excerpt(self.text)), is_new=True) for f in found]
        new = [mention.shifted(-place.start) for mention in new]
        old = (m for m in piece.mentions if not any(m.span.overlaps(n.span) for n in new))
        return replace(self.decisions, typed=(*others, replace(piece, mentions=(*old, *new))))

    @cached_property
    def _places(self) -> list[Span]:
        return [place for place, _ in landed(change.edit for change in self._changes)]

    def _growth(self, count: int) -> int:
        """Of the text, by its first `count` changes."""
        return self._places[count - 1].end - self._changes[count - 1].edit.span.end if count else 0

    def _piece(self, span: Span) -> tuple[Typed, Span, list[Typed]]:
        """`span` and the changes in it as one typed piece, its place, and the other pieces."""
        places, changes = self._places, self._changes
        first = last = bisect_right(places, span.start, key=lambda place: place.end)
        near = range(
            bisect_left(places, span.start, key=lambda place: place.end),
            bisect_right(places, span.end, key=lambda place: place.start),
        )
        # Two insertions at one place of the original would have no order.
        if inside := [
            number
            for number in near
            for edit in [changes[number].edit]
            if places[number].overlaps(span)
            or edit.kind == "typed"
            or edit.span.start == edit.span.end
        ]:
            first, last = min(first, inside[0]), max(last, inside[-1] + 1)
        span = enclosing([span, *places[first:last]])
        source = Span(span.start - self._growth(first), span.end - self._growth(last))
        mentions = tuple(
            mark.mention.shifted(places[number].start + mark.span.start - span.start)
            for number in range(first, last)
            for mark in changes[number].marks
            if mark.mention
        )
        gone = {change.edit.span for change in changes[first:last]}
        is_checked = all(typed.is_checked for typed in self.decisions.typed if typed.span in gone)
        others = [typed for typed in self.decisions.typed if typed.span not in gone]
        return Typed(source, span.of(self.text), mentions, is_checked), span, others


def assemble(
    original: str, findings: Sequence[Finding], wording: Sequence[Edit], decisions: Decisions
) -> Result:
    """`findings` are in the order of the text. Where two changes meet, the earlier kind wins."""
    raw = Excerpt(original)
    hidden = [mention_of(finding, raw) for finding in findings if finding.kind == HIDDEN_MARK]
    edits = (decisions.choice(mark.finding).edit(mark.finding) for mark in hidden)
    own = Excerpt(original, 0, tuple(filter(None, edits)))
    details = [mention_of(finding, own) for finding in findings if finding.kind != HIDDEN_MARK]
    typed = sorted(piece.span for piece in decisions.typed)
    untyped = (mention for mention in details if not numbers_at(typed, mention.span))
    taken = _without_overlaps(
        *(_typed(piece, decisions) for piece in decisions.typed),
        *_dropped(original, untyped, decisions),
        *_worded(own, details, wording, decisions),
        *(_detail(mention, decisions) for mention in (*details, *hidden)),
    )
    text, marks = _applied(original, taken)
    made = tuple(
        edit
        for edit in (change.edit for change in taken)
        if edit.kind == "typed" or edit.replacement != edit.span.of(original)
    )
    return Result(original, text, made, tuple(marks), decisions, taken)


def reach(finding: Finding) -> Span:
    """All that any choice for it may replace."""
    return enclosing([finding.span, (finding.proposal or finding._removal).span])


def mention_of(finding: Finding, text: Excerpt) -> Mention:
    """In the text that it was found in."""
    span = reach(finding)
    return Mention(span, finding, text.cut(span))


def places(phrase: str, text: str) -> list[Span]:
    """Where `phrase` stands as whole words, in any letter case."""
    if not phrase.strip() or _folded(phrase) not in _folded(text):
        return []
    body = regex.sub("['’]", "['’]", regex.escape(phrase))
    whole = rf"(?:(?<!\w)|(?!\w)){body}(?:(?!\w)|(?<!\w))"
    return [Span(*match.span()) for match in regex.finditer(whole, text, regex.IGNORECASE)]


def cased(words: str, *, is_opening: bool) -> str:
    """As they are written at the start of a sentence, or inside one."""
    is_upper = is_opening or regex.match(r"I\b|\p{Lu}{2}", words)
    return (words[:1].upper() if is_upper else words[:1].lower()) + words[1:]


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'")


def _without_overlaps(*changes: _Change) -> list[_Change]:
    """In the order of the text. Of two that overlap, the one given first stays."""
    spans, taken = list[Span](), list[_Change]()
    for change in changes:
        span = change.edit.span
        place = bisect_right(spans, span)
        if not any(map(span.overlaps, spans[max(0, place - 1) : place + 1])):
            spans.insert(place, span)
            taken.append(change)
    return sorted(taken, key=lambda change: change.edit.span)


def _applied(text: str, changes: Sequence[_Change]) -> tuple[str, list[Mark]]:
    edits = [change.edit for change in changes]
    marks = [
        replace(mark, span=mark.span.shifted(place.start))
        for (place, _), change in zip(landed(edits), changes, strict=True)
        for mark in change.marks
    ]
    return apply_edits(text, edits), marks


def _choice(mention: Mention, decisions: Decisions) -> Choice:
    finding = mention.finding
    return decisions.details.get(finding.key, KEEP) if mention.is_new else decisions.choice(finding)


def _detail(mention: Mention, decisions: Decisions, standing: str | None = None) -> _Change:
    """`standing` is what a wording or a typed piece has there. Its letter case stays."""
    finding, source, choice = mention.finding, mention.source, _choice(mention, decisions)
    edit, whole = choice.edit(finding), reach(finding)
    inner = edit.span if edit else finding.span
    before = source.of(Span(whole.start, inner.start))
    words = edit.replacement if edit else source.of(inner)
    new = before + words + source.of(Span(inner.end, whole.end))
    if standing is not None and (len(standing), _folded(standing)) == (len(new), _folded(new)):
        new = standing
    elif mention.is_capitalized:
        new = cased(new, is_opening=True)
    elif choice == PROPOSAL and standing == cased(source.text, is_opening=False) != source.text:
        new = cased(new, is_opening=False)  # A wording has moved it from the start of a sentence.
    span, around = Span(0, len(words)), Span(0, len(new)).shifted(-len(before))
    is_kept, own = not edit or bool(choice.is_telling), replace(mention, span=around)
    mark = Mark(span.shifted(len(before)), finding.span, "detail", finding, is_kept, own)
    return _Change(Edit(mention.span, new, finding.kind, finding.reason), [mark])


def _typed(typed: Typed, decisions: Decisions) -> _Change:
    changes = _without_overlaps(
        *_dropped(typed.text, typed.mentions, decisions),
        *(_detail(mention, decisions, mention.span.of(typed.text)) for mention in typed.mentions),
    )
    text, inside = _applied(typed.text, changes)
    marks = [Mark(Span(0, len(text)), typed.span, "typed")]
    marks += [replace(mark, source=typed.span) for mark in inside]
    return _Change(Edit(typed.span, text, "typed", _OWN_WORDS), marks)


def _dropped(text: str, mentions: Iterable[Mention], decisions: Decisions) -> Iterator[_Change]:
    """A sentence goes with the space after it, or before it if it ends a paragraph."""
    dropped = [mention for mention in mentions if _choice(mention, decisions).action == "drop"]
    spans, going = sentences(text) if dropped else [], defaultdict[int, list[Finding]](list)
    for mention in dropped:
        for number in numbers_at(spans, mention.span):
            going[number].append(mention.finding)
    for is_going, numbers in groupby(range(len(spans)), going.__contains__):
        if is_going and (run := list(numbers)):
            first, last = run[0], run[-1]
            start, end = spans[first].start, spans[last].end
            before = text[spans[first - 1].end : start] if first else None
            after = text[end : spans[last + 1].start] if last + 1 < len(spans) else None
            if before is None or (after is not None and after.count("\n") <= before.count("\n")):
                end = len(text) if after is None else end + len(after)
            else:
                start -= len(before)
            span, own = Span(start, end), dict.fromkeys(f for number in run for f in going[number])
            marks = [Mark(Span(0, 0), span, "dropped", finding) for finding in own]
            yield _Change(Edit(span, "", "dropped", _DROPPED), marks)


def _worded(
    original: Excerpt, details: Sequence[Mention], wording: Sequence[Edit], decisions: Decisions
) -> Iterator[_Change]:
    proposed, spans = {edit.span: edit for edit in wording}, [mention.span for mention in details]
    chosen = [
        (proposed.get(s, Edit(s, "", "rewording", "")), w) for s, w in decisions.wordings.items()
    ]
    chosen += [(edit, edit.replacement) for edit in wording if edit.span not in decisions.wordings]
    for edit, text in chosen:
        span, inside, cut = edit.span, list[Mention](), list[Finding]()
        for mention in (details[number] for number in numbers_at(spans, span)):
            if enclosing([span, mention.span]) == span:
                inside.append(mention)
            else:
                cut.append(mention.finding)
        # What is only listed, such as a rare phrase of the samples, must not shield its own words.
        if any(f.default != "keep" or decisions.choice(f).edit(f) for f in cut):
            continue
        changes = None if text is None else _settled(text, inside, decisions)
        is_kept = changes is None
        if text is None or changes is None:
            changes = [_detail(mention.shifted(-span.start), decisions) for mention in inside]
            hidden = (_Change(e.shifted(-span.start), ()) for e in original.cut(span).edits)
            changes, text = [*changes, *hidden], span.of(original.text)
        new, marks = _applied(text, _without_overlaps(*changes))
        whole = Mark(Span(0, len(new)), span, "wording", is_kept=is_kept)
        yield _Change(replace(edit, replacement=new), [whole, *marks])


def _settled(text: str, inside: Sequence[Mention], decisions: Decisions) -> list[_Change] | None:
    """The changes that carry the decisions into a wording; None if it cannot take them."""
    changes, used, in_text = list[_Change](), set[int](), cache(lambda words: places(words, text))
    for mention in inside:
        finding, wanted = mention.finding, _detail(mention, decisions)
        old, new = _detail(mention, Decisions()).edit.replacement, wanted.edit.replacement
        detail = mention.source.of(finding.span)
        is_hidden = finding.default != "keep" and decisions.choice(finding).edit(finding)
        if is_hidden and in_text(detail) and not places(detail, old):
            return None
        free = next((p for p in in_text(old) if used.isdisjoint(range(p.start, p.end))), None)
        if new != old and (len(in_text(old)) != 1 or not free):
            return None
        if free:
            used.update(range(free.start, free.end))
            is_capitalized = text[free.start].isupper() and old[0].islower()
            moved = replace(mention, span=free, is_capitalized=is_capitalized)
            changes.append(_detail(moved, decisions, free.of(text)))
        else:
            # It has no place of its own in this wording, so it is marked at the start.
            nowhere = [replace(mark, span=Span(0, 0), mention=None) for mark in wanted.marks]
            changes.append(_Change(Edit(Span(0, 0), "", "", ""), nowhere))
    return changes
