import math
from collections import Counter
from dataclasses import replace
from itertools import product, repeat
from random import Random

import numpy as np
import pytest

from ownhand.revise.sampler import Landscape, anneal, walk

LANDSCAPE = Landscape(
    sites=[0, 0, 1, 2],
    conflicts=[{2}, set(), {0}, set()],
    costs=[-0.6, 0.3, -0.4, 0.5],
    effects=np.array([[-0.5, 0.3], [-1.0, 0.0], [-0.7, -0.4], [-0.2, 0.1]]),
    penalty=lambda effect: (effect[0] + 1.5) ** 2 + abs(effect[1]),
)
PRICES = [0.9, -0.3, 0.0, math.inf]


def priced(landscape, asked):
    def price(option):
        asked.append(option)
        return {option: PRICES[option]}

    return replace(landscape, price=price)


def exact_energies(prices=(0, 0, 0, 0)):
    energies = {}
    for picks in product([None, 0, 1], [None, 2], [None, 3]):
        state = frozenset(pick for pick in picks if pick is not None)
        if not {0, 2} <= state:
            effect = LANDSCAPE.effects[list(state)].sum(axis=0)
            energies[state] = sum(LANDSCAPE.costs[o] + prices[o] for o in state)
            energies[state] += LANDSCAPE.penalty(effect)
    return energies


@pytest.mark.parametrize("is_delayed", [False, True])
def test_the_chain_reaches_the_exact_distribution(is_delayed):
    steps, landscape = 200_000, priced(LANDSCAPE, []) if is_delayed else LANDSCAPE
    states = filter(None, walk(landscape, repeat(1.0, steps), Random(0)))
    visits = Counter(frozenset(taken) for taken, _ in states)
    energies = exact_energies(PRICES) if is_delayed else exact_energies()
    weights = {state: math.exp(-energy) for state, energy in energies.items() if energy < math.inf}
    expected = {state: weight / sum(weights.values()) for state, weight in weights.items()}
    assert {state: count / steps for state, count in visits.items()} == pytest.approx(
        expected, abs=0.01
    )


def test_annealing_returns_the_lowest_state():
    energies = exact_energies()
    assert frozenset(anneal(LANDSCAPE, Random(0))) == min(energies, key=energies.get)


def test_the_slow_experts_see_only_survivors_and_each_once():
    asked, hopeless = [], replace(LANDSCAPE, costs=[-0.6, 90.0, -0.4, 0.5])
    assert anneal(priced(hopeless, asked), Random(0)) == [2]
    assert sorted(asked) == [0, 2, 3]
