"""A text under review, with every decision about it. Each change gives a new Review."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

import regex

from ownhand.privacy.decisions import PROPOSAL, Decisions, Typed
from ownhand.privacy.post import Detail, Post
from ownhand.privacy.result import Mark, Result
from ownhand.text.edits import Edit, Span, enclosing, landed, numbers_at
from ownhand.text.sentences import sentences
from ownhand_desktop.review.diff import differences, trimmed

Goal: TypeAlias = Literal["anonymize", "rewrite"]
Stage: TypeAlias = Literal["begun", "partial", "whole"]

# Each change is followed through the whole text, so a long one takes many changes as one.
_MOST_CHARACTERS_FOLLOWED = 2_000_000
_MOSTLY = 0.9
_MOST_OWN_SENTENCES = 4
_SHORTEST_SECRET = 3


@dataclass(frozen=True, eq=False)
class Review:
    """A rewrite is a post with no findings."""

    goal: Goal
    post: Post
    decisions: Decisions = field(default_factory=Decisions)
    stage: Stage = "whole"
    """How much of the engine's answer it has."""

    @property
    def is_for_posting(self) -> bool:
        return self.goal == "anonymize"

    @cached_property
    def result(self) -> Result:
        return self.post.result(self.decisions)

    @cached_property
    def details(self) -> list[Detail]:
        """Those that are in the text, or were hidden in it. The most telling first."""
        marked = {mark.finding.key for mark in self.result.marks if mark.finding}
        return [detail for detail in self.post.details(self.decisions) if detail.key in marked]

    @cached_property
    def kept(self) -> set[str]:
        """The keys of the details that are still in the text."""
        return {mark.finding.key for mark in self.result.marks if mark.finding and mark.is_kept}

    @cached_property
    def waiting(self) -> set[str]:
        """Those of `kept` that the user has not decided on."""
        return self.kept - self.decisions.details.keys()

    @cached_property
    def wordings(self) -> list[Mark]:
        return [mark for mark in self.result.marks if mark.finding is None]

    @cached_property
    def edits(self) -> dict[Span, Edit]:
        return {edit.span: edit for edit in (*self.post.offers, *self.post.wording)}

    @cached_property
    def questions(self) -> list[Mark]:
        """The offers that wait for an answer. None would replace what the user has put there."""
        decisions, result = self.decisions, self.result
        settled = [
            edit.span for edit in result.edits if edit.kind in ("rewording", "typed", "dropped")
        ]
        details = (m for m in result.marks if m.finding and m.finding.key in decisions.details)
        chosen = sorted(mark.source for mark in details)
        return [
            Mark(result.place(span), span, "offer", is_kept=True)
            for span in (edit.span for edit in self.post.offers)
            if span not in decisions.declined and span not in decisions.wordings
            if not numbers_at(settled, span)
            # Not every wording can take a choice about a detail.
            if not numbers_at(chosen, span) or any(self.readings(span))
        ]

    @cached_property
    def marks(self) -> list[Mark]:
        """With the questions, in the order of the text."""
        return sorted([*self.result.marks, *self.questions], key=lambda mark: mark.span.start)

    @cached_property
    def hidden(self) -> set[str]:
        """The words of each detail that is not kept, even if they were typed over since."""
        return {
            mention.source.of(mention.finding.span)
            for mention in (*self.post.mentions(Decisions()), *self.decisions.chosen)
            if self.decisions.choice(mention.finding).action != "keep"
        }

    def is_exposed(self, mark: Mark) -> bool:
        """Whether it is an identifier that is in the text, or a telling detail left unreviewed."""
        if mark.finding is None or not mark.is_kept or not mark.finding.is_telling:
            return False
        return mark.finding.default == "remove" or mark.finding.key not in self.decisions.details

    def action(self, detail: Detail) -> str | None:
        """That of its `Choice`. None while it is in the text and waits for one."""
        choice = self.decisions.details.get(detail.key, PROPOSAL)
        return None if detail.key in self.waiting else choice.action

    def is_own_words(self, mark: Mark) -> bool:
        return mark.finding is None or self.decisions.choice(mark.finding).action == "own"

    def settles(self, mark: Mark, span: Span) -> bool:
        """Whether `span` lies in a detail that was kept, or in a stand-in of Ownhand's."""
        is_inside = mark.span.start <= span.start and span.end <= mark.span.end
        return is_inside and not self.is_own_words(mark)

    def decided(self, decisions: Decisions) -> "Review":
        return replace(self, decisions=decisions)

    def all_worded(self, *, is_mine: bool) -> "Review":
        """What the user has typed stays, and so does a choice among the new wordings."""
        chosen = self.decisions.wordings
        if is_mine:
            chosen = dict.fromkeys(m.source for m in self.wordings if m.kind == "wording")
        else:
            chosen = {span: wording for span, wording in chosen.items() if wording is not None}
        return self.decided(replace(self.decisions, wordings=chosen))

    def worded(self, source: Span, wording: str | None) -> "Review":
        """None is the writer's own, which in an offer still has its small changes."""
        offered, applied = ({e.span for e in own} for own in (self.post.offers, self.post.wording))
        if wording is None and source in offered - applied:
            return self.decided(self.decisions.without_offer(source))
        return self.decided(self.decisions.with_wording(source, wording))

    def readings(self, source: Span) -> dict[str | None, str]:
        """Each wording of `source`, and how it would read. None is the writer's own."""
        edit, original = self.edits.get(source), self.post.original
        offered = [edit.replacement, *edit.alternatives] if edit else []
        inside = tuple(finding for finding in self.post.findings if finding.span.overlaps(source))
        readings = {}
        for wording in dict.fromkeys([*offered, self.decisions.wordings.get(source), None]):
            own = replace(self.decisions, wordings={source: wording}, typed=())
            result = Post(original, inside).result(own)
            for mark in result.marks:
                if mark.kind == "wording" and mark.is_kept == (wording is None):
                    readings[wording] = mark.span.of(result.text)
        return readings

    def mark_of(self, source: Span) -> Mark:
        """That of the wording at `source`. If there is none, one for the text as it stands."""
        own = (mark for mark in self.marks if (mark.source, mark.finding) == (source, None))
        return next(own, Mark(self.result.place(source), source, "wording", is_kept=True))

    def source_of(self, span: Span) -> Span:
        """The whole sentences of the original that `span` of the result came from."""
        start, end = span.start, span.end
        for place, edit in landed(self.result.edits):
            if place.start < span.start:
                is_past = place.end <= span.start
                start = span.start - place.end + edit.span.end if is_past else edit.span.start
            if place.start < span.end:
                end = max(span.end - place.end, 0) + edit.span.end
        return sentences_at(self.post.original, Span(start, max(start, end)))

    def typed(self, text: str) -> "Review | None":
        """After the user has made the result into `text`. None if that is another text."""
        review, old = self, self.result.text
        changes = differences(old, text)
        replaced = sum(span.end - span.start for span, _ in changes)
        if not text.strip() or (replaced >= _MOSTLY * len(old) and len(sentences(old)) > 1):
            return None
        if len(changes) * len(old) > _MOST_CHARACTERS_FOLLOWED:
            changes = [trimmed(old, text)]
        for span, new in reversed(changes):
            review = review.decided(review.result.typed(span, new))
        return review

    def for_second_run(self) -> tuple[str, Decisions]:
        """The text to work on, and the decisions about it.

        What the user has reworded stays theirs. Sentences that they have added become
        part of the original, so that the run takes them in.
        """
        original, typed, shifts = self.post.original, list[Typed](), list[tuple[int, int]]()
        whole_sentences = sentences(original) if self.decisions.typed else []
        for own in sorted(self.decisions.typed, key=lambda own: own.span, reverse=True):
            source = own.span.of(original)
            kept = _counterpart(source, own.text, bool(numbers_at(whole_sentences, own.span)))
            if any(len(sentences(mention.span.of(own.text))) > 1 for mention in own.mentions):
                kept = Span(0, len(own.text))  # A passage that the user hid must not be cut.
            whole = own.text[: kept.start] + source + own.text[kept.end :] if kept else own.text
            original = original[: own.span.start] + whole + original[own.span.end :]
            shifts.append((own.span.end, growth := len(whole) - len(source)))
            typed = [replace(later, span=later.span.shifted(growth)) for later in typed]
            if kept:
                inside = (m for m in own.mentions if enclosing([kept, m.span]) == kept)
                mentions = tuple(mention.shifted(-kept.start) for mention in inside)
                if mentions or kept.of(own.text) != source:
                    typed.append(Typed(own.span.shifted(kept.start), kept.of(own.text), mentions))

        def moved(span: Span) -> Span:
            return span.shifted(sum(growth for end, growth in shifts if end <= span.start))

        wordings = {
            moved(span): wording
            for span, wording in self.decisions.wordings.items()
            if not any(span.overlaps(own.span) for own in self.decisions.typed)
        }
        details = {**{f.key: PROPOSAL for f in self.result.exposed}, **self.decisions.details}
        declined = frozenset(map(moved, self.decisions.declined))
        return original, Decisions(details, wordings, (*typed,), self.decisions.chosen, declined)


def sentences_at(text: str, span: Span) -> Span:
    """The sentences that `span` overlaps, or else the one that it follows."""
    found = sentences(text)
    touched = [sentence for sentence in found if sentence.overlaps(span)]
    touched = touched or [s for s in found if s.start <= span.start][-1:] or found[:1]
    return Span(touched[0].start, touched[-1].end) if touched else span


def repeats(hidden: Iterable[str], text: str) -> list[Span]:
    """Where `text` holds any of `hidden`, as whole words in any letter case."""
    folded = text.lower()
    present = [w for w in hidden if len(w.strip()) >= _SHORTEST_SECRET and w.lower() in folded]
    pattern = r"(?:(?<!\w)|(?!\w))\L<words>(?:(?!\w)|(?<!\w))"
    matches = regex.finditer(pattern, text, regex.IGNORECASE, words=present) if present else ()
    return [Span(*match.span()) for match in matches]


def _counterpart(source: str, typed: str, is_in_sentence: bool) -> Span | None:
    """The part of `typed` that stands for `source`: as many sentences, with most of its words."""
    count, found = max(len(sentences(source)), is_in_sentence), sentences(typed)
    if not count or min(count, len(found)) > _MOST_OWN_SENTENCES:
        return None
    if len(found) <= count:
        return Span(0, len(typed))
    words = set(source.lower().split())
    runs: Sequence[Span] = [
        Span(first.start, last.end) for first, last in zip(found, found[count - 1 :], strict=False)
    ]
    return max(runs, key=lambda run: len(words.intersection(run.of(typed).lower().split())))
