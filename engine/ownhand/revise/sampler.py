"""Metropolis-Hastings over a lattice of options."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ownhand.jobs import Job
from ownhand.style.register.counting import Vector

_STEPS_FOR_EACH_OPTION = 60
_STEPS_BETWEEN_PAUSES = 20_000
_HOTTEST, _COLDEST = 2.0, 0.05


@dataclass(frozen=True)
class Landscape:
    """The energy of a set of options: their costs, plus a penalty on the sum of their effects."""

    sites: Sequence[int]
    conflicts: Sequence[Collection[int]]
    costs: Sequence[float]
    effects: Vector
    """[options, quantities]"""
    penalty: Callable[[Vector], float]

    @property
    def no_effect(self) -> Vector:
        return np.zeros(self.effects.shape[1])


def walk(
    landscape: Landscape, temperatures: Iterable[float], random: Random
) -> Iterator[tuple[set[int], float]]:
    """The options taken and their energy after each step. The set is reused, so copy it to keep it.

    A step draws a site, then one of its options or none. That is symmetric, so at a fixed
    temperature the chain's distribution is proportional to exp(-energy / temperature).
    """
    by_site: defaultdict[int, list[int | None]] = defaultdict(lambda: [None])
    for option, site in enumerate(landscape.sites):
        by_site[site].append(option)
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


def anneal(landscape: Landscape, random: Random) -> Job[list[int]]:
    """The best set that a cooling chain visits; to change nothing is always a candidate."""
    steps = _STEPS_FOR_EACH_OPTION * len(landscape.sites)
    cooling = (_HOTTEST * (_COLDEST / _HOTTEST) ** (step / steps) for step in range(steps))
    best: set[int] = set()
    lowest = landscape.penalty(landscape.no_effect)
    for step, (taken, energy) in enumerate(walk(landscape, cooling, random)):
        if energy < lowest - 1e-9:
            best, lowest = set(taken), energy
        if step % _STEPS_BETWEEN_PAUSES == 0:
            yield step / steps
    return sorted(best)
