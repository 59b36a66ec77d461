import math
from random import Random, SystemRandom

import numpy as np
import pytest
from scipy.stats import chisquare

import ownhand
from ownhand.privacy.differential.sampler import Sampler

BOUNDS = (0.0, 10.0)


def logits(*values):
    return np.array(values, np.float32)


def test_draws_follow_a_softmax_at_the_stated_temperature():
    given = logits(-50, 0, 1, 1.2, 2.5, 4, 7, 7.1, 10, 99)
    sampler, draws = Sampler(8, BOUNDS, Random(0)), 20_000
    expected = np.exp(given.clip(0, 10).astype(float) / (2 * 10 / 8))
    counts = np.bincount([sampler.draw(given) for _ in range(draws)])
    assert chisquare(counts, draws * expected / expected.sum()).pvalue > 0.01


class Lowest(Random):
    def randrange(self, stop):
        return 0

    def getrandbits(self, bits):
        return 0


@pytest.mark.parametrize("epsilon", [250, 1e9])
def test_the_least_likely_token_can_still_be_drawn_wherever_it_stands(epsilon):
    sampler = Sampler(epsilon, BOUNDS, Lowest())
    assert sampler.draw(logits(10, 0, 10)) == 1
    assert Sampler(epsilon, BOUNDS, Random(0)).draw(logits(0, 0, 10)) == 2


@pytest.mark.parametrize("fault", [math.nan, math.inf, -math.inf])
def test_broken_logits_give_no_token(fault):
    with pytest.raises(ownhand.ModelError, match="nothing was rewritten"):
        Sampler(1, BOUNDS).draw(logits(1, fault, 2))


def test_the_randomness_is_the_systems():
    assert isinstance(Sampler(1, BOUNDS)._random, SystemRandom)
