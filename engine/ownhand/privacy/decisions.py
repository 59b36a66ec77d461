"""What the user has decided about a post. Every value is immutable, so undo is a list of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ownhand.privacy.finding import Finding
from ownhand.text.edits import Edit, Span


@dataclass(frozen=True)
class Choice:
    """What becomes of a detail. "drop" takes out each sentence that mentions it."""

    action: Literal["proposal", "keep", "own", "drop", "generalize", "remove"]
    words: str = field(default="", repr=False)
    """For "own"."""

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
class Typed:
    """What the user has typed in place of whole sentences of the original."""

    span: Span
    text: str = field(repr=False)
    findings: tuple[Finding, ...] | None = field(default=None, repr=False)
    """Their offsets count in `text`. None until `Engine.recheck` has read it."""


@dataclass(frozen=True)
class Decisions:
    """They refer only to the original, so they hold for a second run on the same text."""

    details: Mapping[str, Choice] = field(default_factory=dict, repr=False)
    """By `Finding.key`. A detail that is not here gets its default, and is not yet reviewed."""
    wordings: Mapping[Span, str | None] = field(default_factory=dict, repr=False)
    """By the span of a wording edit: the wording chosen, or None for the writer's own."""
    typed: tuple[Typed, ...] = ()

    def with_details(self, keys: Iterable[str], choice: Choice) -> "Decisions":
        return replace(self, details={**self.details, **dict.fromkeys(keys, choice)})

    def with_wording(self, span: Span, wording: str | None) -> "Decisions":
        """It takes the place of whatever was chosen or typed there before."""
        others = {s: w for s, w in self.wordings.items() if not s.overlaps(span)}
        typed = tuple(t for t in self.typed if not (t.span.overlaps(span) or t.span == span))
        return replace(self, wordings={**others, span: wording}, typed=typed)

    def choice(self, finding: Finding) -> Choice:
        return self.details.get(finding.key, KEEP if finding.default == "keep" else PROPOSAL)
