"""Mistakes of spelling and grammar, by Harper, less those that are the writer's habits."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import regex
from harper import Dialect, Lint, Linter, SuggestionKind

from ownhand.progress import Checkpoint
from ownhand.text.edits import Span
from ownhand.text.surrogates import without_surrogates
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request
from ownhand_resources import words

if TYPE_CHECKING:
    from ownhand.suggest.voice import Voice

_SPELLING = "SpellCheck"
_OFFERED, _TIMES_FOR_A_HABIT, _SAMPLED_CHARACTERS = 4, 3, 30_000
# Not an acronym, a code, a handle or a foreign word.
_PLAIN_WORD = regex.compile(r"(?<![@#/\\])[A-Za-z][a-z'’]+")
# Markdown takes an indented paragraph for code.
_INDENT = regex.compile(r"^[ \t]+", regex.MULTILINE)


@dataclass(frozen=True)
class Mistake:
    span: Span
    words: str = field(repr=False)
    rule: str
    reason: str = field(repr=False)
    corrections: tuple[str, ...] = field(repr=False)
    habit: tuple[str, str] = field(repr=False)
    """The same for mistakes that a writer would call the same."""

    @property
    def is_spelling(self) -> bool:
        return self.rule == _SPELLING


class Proofreader:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._samples, self._habits = "", set[tuple[str, str]]()

    def mistakes(self, text: str, voice: "Voice") -> list[Mistake]:
        """In order, and none overlaps another."""
        samples = "\n\n".join(
            "\n\n".join(own)[-_SAMPLED_CHARACTERS // len(voice.writers) :]
            for own, _ in voice.writers
        )
        if samples != self._samples:
            counts = Counter(mistake.habit for mistake in self._find(samples))
            self._habits = {habit for habit, times in counts.items() if times >= _TIMES_FOR_A_HABIT}
            self._samples = samples
        kept: list[Mistake] = []
        for found in sorted(self._find(text), key=lambda found: (found.span, found.is_spelling)):
            is_own = found.is_spelling and voice.phrases.knows(found.words)
            is_covered = bool(kept) and kept[-1].span.overlaps(found.span)
            if not (is_own or is_covered or found.habit in self._habits):
                kept.append(found)
        return kept

    @cached_property
    def _linters(self) -> list[Linter]:
        linters = [Linter(Dialect.AMERICAN), Linter(Dialect.BRITISH)]
        described = linters[0].get_lint_descriptions()
        unwanted = {rule for rule, about in described.items() if about.startswith("Expand")}
        unwanted |= words("proofreading", "rules") | words("proofreading", "guesses")
        for linter in linters:
            linter.set_lint_config(dict.fromkeys(unwanted, False))
        return linters

    def _find(self, text: str) -> Iterator[Mistake]:
        """What is right in either American or British English is right."""
        text = _INDENT.sub(lambda indent: "\xa0" * len(indent[0]), without_surrogates(text))
        american, british = (_lints(linter, text) for linter in self._linters)
        for (rule, span), lint in american.items():
            if (other := british.get((rule, span))) is None:
                continue
            if rule == _SPELLING and not _PLAIN_WORD.fullmatch(text, span.start, span.end):
                continue
            offers = sorted([*enumerate(_corrections(lint)), *enumerate(_corrections(other))])
            corrections = tuple(dict.fromkeys(offer for _, offer in offers))[:_OFFERED]
            reason = "The dictionary does not have this word." if rule == _SPELLING else None
            # Whoever begins sentences in lower case does so with any word.
            same = "" if lint.lint_kind == "Capitalization" else lint.problem_text.lower()
            reason = reason or regex.sub(r"`([^`]*)`", r"“\1”", lint.message)
            yield Mistake(span, lint.problem_text, rule, reason, corrections, (rule, same))


@dataclass(frozen=True)
class Proofread(Request[list[Mistake]]):
    priority, lane = 1, "proofread"
    proofreader: Proofreader
    text: str = field(repr=False)
    voice: "Voice"

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[Mistake]:
        return self.proofreader.mistakes(self.text, self.voice)


def _lints(linter: Linter, text: str) -> dict[tuple[str, Span], Lint]:
    return {
        (rule, Span(lint.span.start, lint.span.end)): lint
        for rule, lints in linter.organized_lints(text, dedup=False).items()
        for lint in lints
        if lint.lint_kind not in words("proofreading", "kinds")
    }


def _corrections(lint: Lint) -> list[str]:
    return [
        lint.problem_text * (offer.kind == SuggestionKind.INSERT_AFTER) + offer.replacement_text
        for offer in lint.suggestions
    ]
