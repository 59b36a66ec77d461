"""Wherever a habit shows, the rules offer its other variants."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from ownhand.models.parser import Parser, read_document
from ownhand.progress import Checkpoint, held
from ownhand.revise.aims import Aim, Places
from ownhand.revise.candidate import Candidate
from ownhand.revise.context import Contexts
from ownhand.revise.explain import habit_reason
from ownhand.revise.guard.exact import ExactGuard
from ownhand.style.habits.choice import Choice, habits
from ownhand.style.habits.finder import (
    APOSTROPHES,
    CONVENTIONS,
    PHRASING,
    Rule,
    find_choices,
)
from ownhand.text.document import Document
from ownhand.text.edits import Edit, Span, apply_edits, overlapping

ROUNDS = (APOSTROPHES, CONVENTIONS, PHRASING, APOSTROPHES, CONVENTIONS)
"""Conventions go first because they cost no meaning, and last to dress the words that came."""


@dataclass(frozen=True)
class Rules:
    rules: Sequence[Rule]
    aim: Aim
    parser: Parser | None
    guard: ExactGuard
    locked: Sequence[str]
    units: Sequence[Sequence[Span]]
    """For each text, its reworded pieces. The user takes each whole, so no edit joins two."""

    def propose(self, texts: Sequence[str], checkpoint: Checkpoint) -> Sequence[Candidate]:
        found: list[Candidate] = []
        choices: list[Choice] = []
        sites, sentences = count(), 0
        for number, text in enumerate(texts):
            reading = held(checkpoint, number / len(texts))
            document, contexts = self._document(text, reading), Contexts(text)
            shown = find_choices(document, self.rules, reading)
            choices, sentences = choices + shown, sentences + len(document.sentences)
            for candidate in self._candidates(document, shown, number, sites):
                found += self._allowed(contexts, candidate, reading)
        return self.aim.ration(found, Places(choices, sentences))

    def _document(self, text: str, checkpoint: Checkpoint) -> Document:
        parser = None if self.rules in (APOSTROPHES, CONVENTIONS) else self.parser
        change = ("apostrophe", "straight", "curly")
        is_curly = self.aim.allows(*change, Document("")) and self.aim.gain(*change) > 0
        return read_document(text, parser, self.locked, "’" if is_curly else "'", checkpoint)

    def _candidates(
        self, document: Document, choices: Sequence[Choice], text: int, sites: Iterator[int]
    ) -> Iterator[Candidate]:
        conventions = defaultdict(list)
        groups = []
        for choice in choices:
            if habits()[choice.habit].whole_text:
                conventions[choice.habit].append(choice)
            else:
                groups.append([choice])
        for group in (*conventions.values(), *groups):
            site, name = next(sites), group[0].habit
            for variant in habits()[name].variants:
                changed = [choice for choice in group if variant in choice.others]
                if changed and self.aim.allows(name, changed[0].variant, variant, document):
                    edits = tuple(self._edit(document, choice, variant) for choice in changed)
                    old = tuple(choice.variant for choice in changed)
                    yield Candidate(text, site, edits, old, variant, name)

    def _edit(self, document: Document, choice: Choice, variant: str) -> Edit:
        """Without the last words that stay the same, which other edits may then change."""
        old, new = choice.span.of(document.text), choice.others[variant]
        while " " in old.rstrip() and new.endswith(tail := old[old.rindex(" ") :]):
            old, new = old.removesuffix(tail), new.removesuffix(tail)
        span = Span(choice.span.start, choice.span.start + len(old))
        reason = habit_reason(self.aim, choice.habit, choice.variant, variant)
        return Edit(span, new, habits()[choice.habit].kind, reason)

    def _allowed(
        self, contexts: Contexts, candidate: Candidate, checkpoint: Checkpoint
    ) -> list[Candidate]:
        """With only those of its edits that the guard allows alone."""
        kept = []
        for old, edit in zip(candidate.old, candidate.edits, strict=True):
            checkpoint(0.0)
            units = overlapping(self.units[candidate.text], edit.span)
            crosses = any(
                unit.start > edit.span.start or unit.end < edit.span.end for unit in units
            )
            if not (crosses or self.guard.objection(*contexts.around([edit]))):
                kept.append((old, edit))
        old_variants, edits = tuple(old for old, _ in kept), tuple(edit for _, edit in kept)
        return [replace(candidate, old=old_variants, edits=edits)] if kept else []


class Conventions:
    """Those that a text keeps, such as its apostrophes and capitals."""

    def __init__(self, text: str, locked: Sequence[str]) -> None:
        shown = find_choices(document := Document(text, locked=locked), CONVENTIONS)
        counts = Counter((choice.habit, choice.variant) for choice in shown)
        self._variants = dict(pair for pair, _ in reversed(counts.most_common()))
        # A sentence that opens with "i" shows the rules nothing of how the others open.
        self._variants.setdefault("sentence_case", "capital" if document.capitalizes else "lower")
        self._locked = locked

    def dress(self, wording: str) -> str:
        for rule in CONVENTIONS:
            edits = [
                Edit(choice.span, choice.others[variant], "", "")
                for choice in find_choices(Document(wording, locked=self._locked), [rule])
                if (variant := self._variants.get(choice.habit, "")) in choice.others
                # A wording that begins in lower case is a clause within a sentence.
                and (choice.habit, choice.variant, choice.span.start)
                != ("sentence_case", "lower", 0)
            ]
            wording = apply_edits(wording, edits)
        return wording
