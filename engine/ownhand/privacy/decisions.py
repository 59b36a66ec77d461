"""What the user has decided about a post. Every value is immutable, so undo is a list of them."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ownhand.privacy.finding import Finding
from ownhand.text.edits import Edit, Span, apply_edits


@dataclass(frozen=True)
class Choice:
    """What becomes of a detail. "drop" takes out each sentence that mentions it."""

    action: Literal["proposal", "keep", "own", "drop", "generalize", "remove"]
    words: str = field(default="", repr=False)
    """For "own"."""
    is_telling: bool | None = field(default=None, compare=False)
    """Whether `words` are a detail themselves. None until `Engine.recheck` has read them."""

    @property
    def is_checked(self) -> bool:
        return not self.words or self.is_telling is not None

    def edit(self, finding: Finding) -> Edit | None:
        if self.action == "own":
            edit = finding.proposal or finding._removal
            # What is left out takes the space before it along.
            space = " " if self.words and not edit.replacement else ""
            return replace(edit, replacement=space + self.words)
        if self.action == "proposal" or self.action == "drop":
            return finding.proposal or finding._removal
        return finding.edit(self.action)


PROPOSAL, KEEP, DROP = Choice("proposal"), Choice("keep"), Choice("drop")


@dataclass(frozen=True)
class Excerpt:
    """The part of a text that begins at `start`. Spans count in the whole text."""

    text: str = field(repr=False)
    start: int = 0
    edits: tuple[Edit, ...] = field(default=(), repr=False)
    """They take out hidden marks, which must not come back with the writer's own words."""

    def cut(self, span: Span) -> "Excerpt":
        first, last = (
            bisect_left(self.edits, place, key=lambda edit: edit.span.start)
            for place in (span.start, span.end)
        )
        inside = tuple(edit for edit in self.edits[first:last] if edit.span.end <= span.end)
        return Excerpt(span.shifted(-self.start).of(self.text), span.start, inside)

    def of(self, span: Span) -> str:
        part = self.cut(span)
        return apply_edits(part.text, [edit.shifted(-span.start) for edit in part.edits])


@dataclass(frozen=True)
class Mention:
    """A detail that stands at `span` of a text, which need not be the one it was found in."""

    span: Span
    finding: Finding
    source: Excerpt
    """All that a choice may replace, from the text that it was found in."""
    is_new: bool = False
    """The user put it there, so it changes only by a choice of theirs and never by default."""
    is_capitalized: bool = False
    """A wording has moved it to the start of a sentence."""

    def shifted(self, offset: int) -> "Mention":
        return replace(self, span=self.span.shifted(offset))


@dataclass(frozen=True)
class Typed:
    """What the user has typed in place of `span` of the original."""

    span: Span
    text: str = field(repr=False)
    mentions: tuple[Mention, ...] = field(default=(), repr=False)
    """The details and stand-ins in `text`. They follow later choices."""
    is_checked: bool = False
    """Whether `Engine.recheck` has read it."""


@dataclass(frozen=True)
class Decisions:
    """They refer only to the original, so they hold for a second run on the same text."""

    details: Mapping[str, Choice] = field(default_factory=dict, repr=False)
    """By `Finding.key`. A detail that is not here gets its default, and is not yet reviewed."""
    wordings: Mapping[Span, str | None] = field(default_factory=dict, repr=False)
    """By the span of a wording edit: the wording chosen, or None for the writer's own."""
    typed: tuple[Typed, ...] = ()
    chosen: tuple[Mention, ...] = ()
    """What the user has picked out to be hidden. It is a detail wherever the original has it."""
    declined: frozenset[Span] = frozenset()
    """The spans of the offers that the user has turned down."""

    def with_details(self, keys: Iterable[str], choice: Choice) -> "Decisions":
        return replace(self, details={**self.details, **dict.fromkeys(keys, choice)})

    def with_wording(self, span: Span, wording: str | None) -> "Decisions":
        """It takes the place of whatever was chosen or typed there before."""
        others = {s: w for s, w in self.wordings.items() if not s.overlaps(span)}
        typed = tuple(t for t in self.typed if not (t.span.overlaps(span) or t.span == span))
        return replace(self, wordings={**others, span: wording}, typed=typed)

    def without_offer(self, span: Span) -> "Decisions":
        """Unlike keeping one's own wording, this leaves the small changes there in place."""
        others = {s: w for s, w in self.wordings.items() if s != span}
        return replace(self, wordings=others, declined=self.declined | {span})

    def choice(self, finding: Finding) -> Choice:
        return self.details.get(finding.key, KEEP if finding.default == "keep" else PROPOSAL)
