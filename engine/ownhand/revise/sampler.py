"""Metropolis-Hastings over a lattice of options, with delayed acceptance."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

import numpy as np

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.register.counting import Vector

Price: TypeAlias = Callable[[int], Mapping[int, float]]
"""What the slow experts charge for an option, and for any others that they judged with it."""

_STEPS_FOR_EACH_OPTION = 60
_STEPS_BETWEEN_PAUSES = 2000
_HOTTEST, _COLDEST = 12.0, 0.1


@dataclass(frozen=True)
class Landscape:
    """The energy of a set of options: their costs and prices, plus a penalty on their effects."""

    sites: Sequence[int]
    conflicts: Sequence[Collection[int]]
    costs: Sequence[float]
    effects: Vector
    """[options, quantities]"""
    penalty: Callable[[Vector], float]
    price: Price | None = None

    @property
    def no_effect(self) -> Vector:
        return np.zeros(self.effects.shape[1])


def walk(
    landscape: Landscape, temperatures: Iterable[float], random: Random
) -> Iterator[tuple[set[int], float] | None]:
    """The options taken and their energy after each step, or None as a pause while one is priced.

    The set is reused, so copy it to keep it. A step draws a site, then one of its options or none.
    That is symmetric, so at a fixed temperature the chain's distribution is proportional to
    exp(-energy / temperature).

    A move must pass the cheap experts before its option is priced, and then a second test on the
    price alone. A known price counts in the first test: were the two kept apart, a cold chain
    would refuse every move on which they disagree.
    """
    by_site: defaultdict[int, list[int | None]] = defaultdict(lambda: [None])
    for option, site in enumerate(landscape.sites):
        by_site[site].append(option)
    sites = list(by_site)
    held: dict[int, int | None] = dict.fromkeys(sites)
    taken: set[int] = set()
    prices: dict[int, float] = {}
    cost, effect = 0.0, landscape.no_effect
    energy = landscape.penalty(effect)
    for temperature in temperatures:
        site = random.choice(sites)
        old, new = held[site], random.choice(by_site[site])
        if new != old and (new is None or taken.isdisjoint(landscape.conflicts[new])):
            new_cost, new_effect = cost, effect
            for moved, sign in ((old, -1), (new, 1)):
                if moved is not None:
                    new_cost += sign * (landscape.costs[moved] + prices.get(moved, 0.0))
                    new_effect = new_effect + sign * landscape.effects[moved]
            proposed = new_cost + landscape.penalty(new_effect)
            is_accepted = _accepts(proposed - energy, temperature, random)
            if is_accepted and landscape.price and new is not None and new not in prices:
                yield None
                prices |= landscape.price(new)
                is_accepted = _accepts(prices[new], temperature, random)
                new_cost, proposed = new_cost + prices[new], proposed + prices[new]
            if is_accepted:
                held[site], cost, effect, energy = new, new_cost, new_effect, proposed
                if old is not None:
                    taken.remove(old)
                if new is not None:
                    taken.add(new)
        yield taken, energy


def anneal(landscape: Landscape, random: Random, checkpoint: Checkpoint = unwatched) -> list[int]:
    """The best set that a cooling chain visits; to change nothing is always a candidate."""
    steps = _STEPS_FOR_EACH_OPTION * len(landscape.sites)
    cooling = (_HOTTEST * (_COLDEST / _HOTTEST) ** (step / steps) for step in range(steps))
    best: set[int] = set()
    lowest, step = landscape.penalty(landscape.no_effect), 0
    for state in walk(landscape, cooling, random):
        if state is not None:
            step += 1
            if state[1] < lowest - 1e-9:
                best, lowest = set(state[0]), state[1]
        if state is None or step % _STEPS_BETWEEN_PAUSES == 0:
            checkpoint(step / steps)
    return sorted(best)


def _accepts(rise: float, temperature: float, random: Random) -> bool:
    return rise <= 0 or random.random() < math.exp(-rise / temperature)
