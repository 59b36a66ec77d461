"""Metropolis-Hastings over the candidates: section 3.3 of StyleMC (Khan et al. 2023).

The paper proposes as it walks. Here the proposals are made and guarded first, in batches, and
the walk only chooses among them.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.register.counting import Vector

_STEPS_FOR_EACH_CANDIDATE = 60
_STEPS_BETWEEN_PAUSES = 2000
_HOTTEST, _COLDEST = 12.0, 0.1


@dataclass(frozen=True)
class Landscape:
    """The energy of a set of candidates: their costs, plus a penalty on their summed effects."""

    sites: Sequence[int]
    conflicts: Sequence[Collection[int]]
    costs: Sequence[float]
    effects: Vector
    """[candidates, quantities]"""
    penalty: Callable[[Vector], float]

    @property
    def no_effect(self) -> Vector:
        return np.zeros(self.effects.shape[1])


def walk(
    landscape: Landscape, temperatures: Iterable[float], random: Random
) -> Iterator[tuple[set[int], float]]:
    """The candidates taken and their energy after each step. The set is reused: copy it to keep it.

    A step draws a site, then one of its candidates or none. That is symmetric, so at a fixed
    temperature the chain's distribution is proportional to exp(-energy / temperature).
    """
    by_site: defaultdict[int, list[int | None]] = defaultdict(lambda: [None])
    for candidate, site in enumerate(landscape.sites):
        by_site[site].append(candidate)
    sites = list(by_site)
    held: dict[int, int | None] = dict.fromkeys(sites)
    taken: set[int] = set()
    cost, effect = 0.0, landscape.no_effect
    energy = landscape.penalty(effect)
    for temperature in temperatures:
        site = random.choice(sites)
        old, new = held[site], random.choice(by_site[site])
        if new != old and (new is None or taken.isdisjoint(landscape.conflicts[new])):
            new_cost, new_effect = cost, effect
            for moved, sign in ((old, -1), (new, 1)):
                if moved is not None:
                    new_cost += sign * landscape.costs[moved]
                    new_effect = new_effect + sign * landscape.effects[moved]
            proposed = new_cost + landscape.penalty(new_effect)
            if proposed <= energy or random.random() < math.exp((energy - proposed) / temperature):
                held[site], cost, effect, energy = new, new_cost, new_effect, proposed
                if old is not None:
                    taken.remove(old)
                if new is not None:
                    taken.add(new)
        yield taken, energy


def anneal(landscape: Landscape, random: Random, checkpoint: Checkpoint = unwatched) -> list[int]:
    """The state of lowest energy that a cooling chain visits, which may be to change nothing."""
    steps = _STEPS_FOR_EACH_CANDIDATE * len(landscape.sites)
    cooling = (_HOTTEST * (_COLDEST / _HOTTEST) ** (step / steps) for step in range(steps))
    best: set[int] = set()
    lowest = landscape.penalty(landscape.no_effect)
    for step, (taken, energy) in enumerate(walk(landscape, cooling, random), 1):
        if energy < lowest - 1e-9:
            best, lowest = set(taken), energy
        if not step % _STEPS_BETWEEN_PAUSES:
            checkpoint(step / steps)
    return sorted(best)
