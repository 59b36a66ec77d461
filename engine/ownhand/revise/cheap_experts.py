"""Style, habits, edit distance and register: the experts that can judge every option."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.aims import Aim
from ownhand.revise.decoy import Decoy
from ownhand.revise.lattice import Option, conflicts
from ownhand.revise.register_expert import on_dimensions, register_moves
from ownhand.revise.sampler import Landscape
from ownhand.revise.settings import Settings
from ownhand.revise.style_expert import Target, style_expert
from ownhand.style.habits.choice import habits
from ownhand.style.register.counting import Vector
from ownhand.style.register.features import DIMENSIONS

_REGISTER, _STYLE = slice(len(DIMENSIONS)), slice(len(DIMENSIONS), None)
_SWAP_COST = 1.2
# More than any neighbouring edit can gain, so that none crowds a mend out.
_MENDING = 30.0
# Moves of single features that cancel on the dimensions still count, at this share of the weight.
_FEATURE_SHARE = 0.06


@dataclass(frozen=True)
class CheapExperts:
    aim: Aim
    target: Target | None
    settings: Settings
    decoy: Decoy | None = None
    register_parser: Parser | None = None
    """Only if the register is to be kept."""
    novelty: Callable[[Option], float] | None = None
    """What a change is worth for its own sake, when other wordings are asked for."""

    def screen(
        self, texts: Sequence[str], options: Sequence[Option], checkpoint: Checkpoint = unwatched
    ) -> tuple[list[Option], Landscape]:
        """The options that could lower the energy, and their landscape.

        An option's effects are on the register's dimensions, and then on each scorer.
        """
        weights = self.settings.weights
        costs, pulls = np.array([*map(self._cost, options)]), np.zeros(0)
        effects = np.zeros((len(options), len(DIMENSIONS)))
        expert = None
        if self.target and weights.style:
            expert = style_expert(self.target, texts, part(checkpoint, 0.0, 0.0))
            effects = np.hstack([effects, expert.effects(options, part(checkpoint, 0.0, 0.5))])
            is_correction = np.array([option.is_correction for option in options])[:, None]
            effects[is_correction & (self.aim.direction * effects < 0)] = 0
            # One edit moves the score of a long text less, by about the root of its length.
            pulls = weights.style * self.settings.pull * math.sqrt(expert.words) * expert.shares

        def penalty(effect: Vector) -> float:
            total = weights.register * math.hypot(*effect[_REGISTER].tolist())
            # Each scorer has to get there, since an attacker may rely on any one of them.
            if expert:
                z_scores = expert.z_scores + effect[_STYLE]
                total += float(pulls @ self.aim.shortfalls(z_scores, expert.scale))
            return total

        best_gains = np.maximum(self.aim.direction * effects[:, _STYLE], 0) @ pulls
        kept = np.flatnonzero(costs < best_gains)
        # Conventions change no word, and so no feature.
        if self.register_parser and weights.register and not options[0].is_convention:
            hopeful = [options[index] for index in kept.tolist()]
            moves = register_moves(texts, hopeful, self.register_parser, part(checkpoint, 0.5, 1.0))
            moves[np.array([option.is_correction for option in hopeful], bool)] = 0
            costs[kept] += _FEATURE_SHARE * weights.register * np.abs(moves).sum(axis=1)
            effects[kept, _REGISTER] = on_dimensions(moves)
            kept = np.flatnonzero(costs < best_gains)
        options = [options[index] for index in kept.tolist()]
        sites, clashes = [option.site for option in options], conflicts(options)
        return options, Landscape(sites, clashes, costs[kept].tolist(), effects[kept], penalty)

    def _cost(self, option: Option) -> float:
        """The edit-distance expert, less what the writer's habits and the decoy's gain."""
        weights, decoy = self.settings.weights, self.decoy
        if option.is_swap:
            cost = _SWAP_COST
            gain = weights.decoy * decoy.word_gain(option.old[0], option.new) if decoy else 0.0
        else:
            cost, gain = habits()[option.habit].cost, 0.0
            for old in option.old:
                change = option.habit, old, option.new
                gain += weights.habits * self.aim.gain(*change)
                gain += weights.decoy * decoy.habit_gain(*change) if decoy else 0.0
            gain = gain / math.sqrt(len(option.old)) + _MENDING * option.is_correction
        novelty = self.novelty(option) if self.novelty else 0.0
        return weights.edits * cost - self.settings.pull * gain - novelty
