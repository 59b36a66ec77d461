"""Equation 1 of StyleMC (Khan et al. 2023): p(x | y) ∝ exp(-Σ alpha_i E_i(x, y)).

E1 to E4 are the paper's experts (section 3.2), and `Weights` holds the alphas. Patterns, habits,
freshness and register are ours. E2 and the register judge all the texts together; the others add
up over the candidates that are taken.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.revise.aims import Aim
from ownhand.revise.candidate import Candidate, conflicts
from ownhand.revise.decoy import Decoy
from ownhand.revise.register_expert import on_dimensions, register_moves
from ownhand.revise.sampler import Landscape
from ownhand.revise.settings import Settings
from ownhand.revise.style_expert import StyleExpert, Target, style_expert
from ownhand.style.habits.choice import habits
from ownhand.style.register.counting import Vector
from ownhand.style.register.features import DIMENSIONS
from ownhand.style.word_rates import terms
from ownhand.text.sentences import count_words

REGISTER, _STYLE = slice(len(DIMENSIONS)), slice(len(DIMENSIONS), None)
_CORRECTION = 30.0
# Moves of single features that cancel on the dimensions still count, at this share of the weight.
_FEATURE_SHARE = 0.06
_GRAM = 5
_REACH = 40
"""Characters on each side of an edit, which hold its neighbours."""


def fluency(candidate: Candidate) -> float:
    """E1: the guard's probability that a wording reads awkwardly."""
    return candidate.judgement.awkward


def style(expert: StyleExpert, aim: Aim, effect: Vector) -> float:
    """E2: how far the panel's scores of the texts are from the aim.

    Each scorer has to get there, since an attacker may rely on any one of them.
    """
    return float(_style_slopes(expert) @ aim.shortfalls(expert.z_scores + effect, expert.scale))


def meaning(candidate: Candidate) -> float:
    """E3: the guard's probability that the meaning has moved. A nuance counts half."""
    return candidate.judgement.changed + candidate.judgement.nuance / 2


def edit_distance(candidate: Candidate) -> float:
    """E4: the words changed, or for a rule the cost of its habit."""
    if not candidate.is_rewording:
        return habits()[candidate.habit].cost
    old, new = terms(candidate.old[0]), terms(candidate.new)
    same = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return max(len(old), len(new)) - sum(block.size for block in same)


def freshness(old: str, new: str) -> float:
    """How many words' worth of `old` are gone from `new`, by runs of characters.

    A text is itself a sample of its writer, and shows habits that no profile has recorded.
    """
    before, after = (
        {text[at : at + _GRAM] for at in range(len(text) - _GRAM + 1)}
        for text in (" ".join(terms(old)), " ".join(terms(new)))
    )
    return count_words(old) * len(before - after) / max(len(before), 1)


def patterns(aim: Aim, text: str, candidate: Candidate) -> float:
    """How far it moves the skeleton of `text` against the aim, in nats.

    Toward a writer, their words count too. A convention is settled without them.
    """
    if candidate.is_convention or _is_due(aim, candidate):
        return 0.0
    (edit,) = candidate.edits
    lead = text[max(edit.span.start - _REACH, 0) : edit.span.start]
    tail = text[edit.span.end : edit.span.end + _REACH]
    old, new = (lead + own + tail for own in (edit.span.of(text), edit.replacement))
    return aim.usage.patterns.shift(old, new) if aim.direction < 0 else -aim.usage.nearer(old, new)


def register(drift: Vector) -> float:
    """The distance from the original on Biber's dimensions: a plea must not become a report."""
    return math.hypot(*drift.tolist())


@dataclass(frozen=True)
class Energy:
    aim: Aim
    target: Target | None
    settings: Settings
    decoy: Decoy | None = None
    register_parser: Parser | None = None
    """Only if the register is to be kept."""
    novelty: Callable[[Candidate], float] | None = None
    """What a change is worth for its own sake, when other wordings are asked for."""

    def landscape(
        self,
        texts: Sequence[str],
        candidates: Sequence[Candidate],
        drift: Vector,
        checkpoint: Checkpoint = unwatched,
    ) -> tuple[list[Candidate], Landscape]:
        """The candidates that could lower the energy, and their landscape.

        A candidate's effects are on the register's dimensions, and then on each scorer. `drift` is
        how far earlier rounds have moved the register, which this one may take back.
        """
        weights, pull = self.settings.weights, self.settings.pull
        costs, slopes = np.array([*map(self._cost, candidates)]), np.zeros(0)
        moved = [patterns(self.aim, texts[own.text], own) for own in candidates]
        if self.novelty:
            moved = [nats * own.is_rewording for nats, own in zip(moved, candidates, strict=True)]
        is_rewrite = self.aim.direction > 0 and not self.novelty
        costs += (weights.nearness if is_rewrite else weights.patterns) * pull * np.array(moved)
        risks = (
            weights.risk(own.judgement) + weights.rebuilding * own.is_rebuilt for own in candidates
        )
        costs += is_rewrite * np.array([*risks])
        is_correction = np.array([candidate.is_correction for candidate in candidates])
        effects, expert = np.zeros((len(candidates), len(DIMENSIONS))), None
        stage = stages(checkpoint, reading=0, style=3, register=2)
        style_weight = weights.likeness if is_rewrite else weights.style
        if self.target and style_weight:
            expert = style_expert(self.target, texts, stage["reading"])
            effects = np.hstack([effects, expert.effects(candidates, stage["style"])])
            is_due = np.array([_is_due(self.aim, candidate) for candidate in candidates])
            effects[is_due[:, None] & (self.aim.direction * effects < 0)] = 0
            slopes = style_weight * pull * _style_slopes(expert)

        def penalty(effect: Vector) -> float:
            total = weights.register * register(drift + effect[REGISTER])
            if expert:
                total += style_weight * pull * style(expert, self.aim, effect[_STYLE])
            return total

        best_gains = np.maximum(self.aim.direction * effects[:, _STYLE], 0) @ slopes
        is_free = [not is_correction[list(rivals)].any() for rivals in conflicts(candidates)]
        is_hopeful = costs < best_gains + weights.register * register(drift)
        # No neighbouring edit may crowd a correction out.
        kept = np.flatnonzero(is_hopeful & (is_correction | is_free))
        # Conventions change no word, and so no feature.
        if self.register_parser and weights.register and not candidates[0].is_convention:
            hopeful = [candidates[index] for index in kept.tolist()]
            moves = register_moves(texts, hopeful, self.register_parser, stage["register"])
            moves[is_correction[kept]] = 0
            costs[kept] += _FEATURE_SHARE * weights.register * np.abs(moves).sum(axis=1)
            effects[kept, REGISTER] = on_dimensions(moves)
        left = [candidates[index] for index in kept.tolist()]
        sites = [candidate.site for candidate in left]
        return left, Landscape(sites, conflicts(left), costs[kept].tolist(), effects[kept], penalty)

    def gains(self, text: str, candidates: Sequence[Candidate]) -> dict[Candidate, float]:
        """How far each of the hopeful candidates would lower the energy, if it were taken alone."""
        if not candidates:
            return {}
        hopeful, found = self.landscape([text], candidates, np.zeros(len(DIMENSIONS)))
        before = found.penalty(found.no_effect)
        return {
            own: before - found.penalty(effect) - cost
            for own, cost, effect in zip(hopeful, found.costs, found.effects, strict=True)
        }

    def _cost(self, candidate: Candidate) -> float:
        weights, decoy = self.settings.weights, self.decoy
        if candidate.is_rewording:
            is_away = self.aim.direction < 0
            gain = is_away * weights.freshness * freshness(candidate.old[0], candidate.new)
        else:
            gain = 0.0
            for old in candidate.old:
                change = candidate.habit, old, candidate.new
                gain += weights.habits * self.aim.gain(*change)
                gain += weights.decoy * decoy.habit_gain(*change) if decoy else 0.0
            gain = gain / math.sqrt(len(candidate.old)) + _CORRECTION * candidate.is_correction
        cost = weights.fluency * fluency(candidate) + weights.meaning * meaning(candidate)
        cost += weights.edits * edit_distance(candidate)
        return cost - self.settings.pull * gain - (self.novelty(candidate) if self.novelty else 0.0)


def _is_due(aim: Aim, candidate: Candidate) -> bool:
    """Whether it is to be made whatever the scorers make of it."""
    return candidate.is_correction or (aim.direction > 0 and candidate.follows_rate)


def _style_slopes(expert: StyleExpert) -> Vector:
    # One edit moves the score of a long text less, by about the root of its length.
    return np.asarray(math.sqrt(expert.words) * expert.shares)
