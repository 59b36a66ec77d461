"""One search serves Rewrite and Anonymize; only its aim differs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

import numpy as np

from ownhand.jobs import Job, stage
from ownhand.models.parser import Parser
from ownhand.revise.aims import Aim
from ownhand.revise.guard import Guard
from ownhand.revise.lattice import Option, conflicts
from ownhand.revise.proposers.surface import propose
from ownhand.revise.register_expert import on_dimensions, register_moves
from ownhand.revise.sampler import Landscape, anneal
from ownhand.revise.style_expert import StyleExpert
from ownhand.style.habits.choice import Choice, habits
from ownhand.style.habits.document import Document
from ownhand.style.habits.finder import APOSTROPHES, CONVENTIONS, PHRASING, Rule, find_choices
from ownhand.style.panel import Panel
from ownhand.style.register.counting import Vector
from ownhand.style.register.features import DIMENSIONS
from ownhand.style.style import Portrait
from ownhand.text.edits import Edit, Span, apply_edits, compose

# Conventions go first because they cost no meaning, and last to dress the words that came in.
_ROUNDS = (APOSTROPHES, CONVENTIONS, PHRASING, APOSTROPHES, CONVENTIONS)
_STYLE_WEIGHT = 2.5
_HABIT_WEIGHT = 1.0
# Tuned to halve the drift on the tuning authors.
_REGISTER_WEIGHT = 50.0
_FEATURE_WEIGHT = 3.0
_EDIT_COST = 0.5
_CONTEXT_CHARACTERS = 200


@dataclass(frozen=True)
class Search:
    aim: Aim
    panel: Panel
    portrait: Portrait | None
    parser: Parser | None
    strength: float
    locked: Sequence[str]
    random: Random
    keeps_register: bool = False

    def run(self, originals: Sequence[str]) -> Job[list[list[Edit]]]:
        """The edits for each text. The texts are scored together, as an attacker would."""
        guard = Guard(self.locked)
        edits: list[list[Edit]] = [[] for _ in originals]
        for number, rules in enumerate(_ROUNDS):
            texts = [apply_edits(*pair) for pair in zip(originals, edits, strict=True)]
            share = (number / len(_ROUNDS), (number + 1) / len(_ROUNDS))
            found = yield from stage(self._round(texts, rules, guard), *share)
            edits = [compose(*parts) for parts in zip(originals, edits, found, strict=True)]
        return [_allowed(guard, text, [], own) for text, own in zip(originals, edits, strict=True)]

    def _round(
        self, texts: Sequence[str], rules: Sequence[Rule], guard: Guard
    ) -> Job[list[list[Edit]]]:
        options = yield from stage(self._lattice(texts, rules, guard), 0.0, 0.4)
        found: list[list[Edit]] = [[] for _ in texts]
        if options:
            landscape = yield from stage(self._landscape(texts, options, rules), 0.4, 0.9)
            for index in (yield from stage(anneal(landscape, self.random), 0.9, 1.0)):
                found[options[index].text] += options[index].edits
        return found

    def _lattice(
        self, texts: Sequence[str], rules: Sequence[Rule], guard: Guard
    ) -> Job[Sequence[Option]]:
        options: list[Option] = []
        choices: list[Choice] = []
        sites = count()
        for number, text in enumerate(texts):
            tokens = self.parser.parse(text) if self.parser and rules is PHRASING else ()
            document = Document(text, tokens, self.locked)
            found = find_choices(document, rules)
            choices += found
            for option in propose(document, found, self.aim, number, sites):
                yield (number + option.edits[0].span.start / len(text)) / len(texts)
                kept = [i for i, edit in enumerate(option.edits) if _passes(guard, document, edit)]
                if kept:
                    old, edits = [option.old[i] for i in kept], [option.edits[i] for i in kept]
                    options.append(replace(option, old=tuple(old), edits=tuple(edits)))
        return self.aim.ration(options, choices)

    def _landscape(
        self, texts: Sequence[str], options: Sequence[Option], rules: Sequence[Rule]
    ) -> Job[Landscape]:
        """The first effect of an option is on the panel, and the others are on the dimensions."""
        costs = np.array([self._cost(option) for option in options])
        effects = np.zeros((len(options), 1 + len(DIMENSIONS)))
        # Conventions change no word, and so no feature.
        if self.keeps_register and self.parser and rules is PHRASING:
            moves = yield from stage(register_moves(texts, options, self.parser), 0.0, 0.5)
            # A slip, a chat spelling or a "lol" gives a writer away, and goes at any price.
            moves[[_mends(option) for option in options]] = 0
            costs += _FEATURE_WEIGHT * np.abs(moves).sum(axis=1)
            effects[:, 1:] = on_dimensions(moves)
        expert = StyleExpert(self.panel, self.portrait, texts) if self.portrait else None
        if expert:
            effects[:, 0] = yield from stage(expert.effects(options), 0.5, 1.0)
        # One edit moves the score of a long text less, by about the root of its length.
        weight = _STYLE_WEIGHT * self._pull * math.sqrt(expert.words if expert else 0)

        def penalty(effect: Vector) -> float:
            style, *shifts = effect.tolist()
            shortfall = self.aim.shortfall(expert.standing + style, expert.scale) if expert else 0.0
            return weight * shortfall + _REGISTER_WEIGHT * math.hypot(*shifts)

        sites = [option.site for option in options]
        return Landscape(sites, conflicts(options), costs.tolist(), effects, penalty)

    def _cost(self, option: Option) -> float:
        """The edit-distance expert, less what the habit expert gains."""
        gain = sum(self.aim.gain(option.habit, old, option.new) for old in option.old)
        gain /= math.sqrt(len(option.old))
        return _EDIT_COST * habits()[option.habit].cost - _HABIT_WEIGHT * self._pull * gain

    @property
    def _pull(self) -> float:
        """1 at the middle of the strength scale, and 4 at its top."""
        return (2 * self.strength) ** 2


def _mends(option: Option) -> bool:
    habit, old = habits()[option.habit], option.old[0]
    spells_out = habit.kind == "abbreviation" and old in habit.casual
    return spells_out or old in habit.sloppy or (option.habit, option.new) == ("laughter", "none")


def _passes(guard: Guard, document: Document, edit: Edit) -> bool:
    """Whether the guard allows `edit` alone, judged on the sentences that it touches."""
    start = min(document.sentence_at(edit.span.start).start, edit.span.start)
    end = max(document.sentence_at(edit.span.end).end, edit.span.end)
    context = Span(
        max(start, edit.span.start - _CONTEXT_CHARACTERS),
        min(end, edit.span.end + _CONTEXT_CHARACTERS),
    )
    before = context.of(document.text)
    return guard.objection(before, apply_edits(before, [edit.shifted(-context.start)])) is None


def _allowed(guard: Guard, text: str, kept: list[Edit], edits: list[Edit]) -> list[Edit]:
    """The guard has the last word on the whole text; halving finds the edits that it objects to."""
    if not edits or guard.objection(text, apply_edits(text, kept + edits)) is None:
        return kept + edits
    if len(edits) == 1:
        return kept
    half = len(edits) // 2
    return _allowed(guard, text, _allowed(guard, text, kept, edits[:half]), edits[half:])
