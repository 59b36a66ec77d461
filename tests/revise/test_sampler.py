import math
from collections import Counter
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


def exact_energies():
    energies = {}
    for picks in product([None, 0, 1], [None, 2], [None, 3]):
        state = frozenset(pick for pick in picks if pick is not None)
        if not {0, 2} <= state:
            effect = LANDSCAPE.effects[list(state)].sum(axis=0)
            energies[state] = sum(LANDSCAPE.costs[o] for o in state)
            energies[state] += LANDSCAPE.penalty(effect)
    return energies


def test_the_chain_reaches_the_exact_distribution():
    steps = 200_000
    states = walk(LANDSCAPE, repeat(1.0, steps), Random(0))
    visits = Counter(frozenset(taken) for taken, _ in states)
    energies = exact_energies()
    weights = {state: math.exp(-energy) for state, energy in energies.items()}
    expected = {state: weight / sum(weights.values()) for state, weight in weights.items()}
    assert {state: count / steps for state, count in visits.items()} == pytest.approx(
        expected, abs=0.01
    )


def test_annealing_returns_the_lowest_state():
    energies = exact_energies()
    assert frozenset(anneal(LANDSCAPE, Random(0))) == min(energies, key=energies.get)
