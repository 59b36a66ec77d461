"""The exponential mechanism over clipped logits. Each draw spends ε."""

from random import Random, SystemRandom

import numpy as np
from numpy.typing import NDArray

from ownhand.errors import ModelError
from ownhand.privacy.differential.terms import checked_epsilon

# Beyond this exp(ε / 2) overflows. Spending less than is stated keeps the promise.
_MOST_SPENT = 1400.0
_MANTISSA_BITS = 53


class Sampler:
    """`bounds` must not depend on the text. Only tests and benchmarks pass `random`."""

    def __init__(
        self, epsilon: float, bounds: tuple[float, float], random: Random | None = None
    ) -> None:
        self.epsilon = checked_epsilon(epsilon)
        self._low, self._high = bounds
        self._random = random or SystemRandom()

    def weights(self, logits: NDArray[np.float32]) -> NDArray[np.float64]:
        """A softmax at temperature 2 (high - low) / ε, before it is divided by its sum.

        The guarantee rests on one fact: every weight lies from 1 to exp(ε / 2), whatever the text.
        """
        if not np.isfinite(logits).all():
            raise ModelError("The model gave unusable scores, so nothing was rewritten.")
        shares = ((logits.astype(np.float64) - self._low) / (self._high - self._low)).clip(0, 1)
        weights: NDArray[np.float64] = np.exp(shares * (min(self.epsilon, _MOST_SPENT) / 2))
        return weights

    def draw(self, logits: NDArray[np.float32]) -> int:
        """An index, with a probability exactly in proportion to its weight.

        A uniform float against running sums could never pick a weight under 2^-53 of the total,
        and a token that is impossible for one text alone makes ε infinite. So this proposes by
        each weight's power of two, in whole numbers, and accepts by its mantissa.
        """
        mantissas, powers = np.frexp(self.weights(logits))
        masses = [count << power for power, count in enumerate(np.bincount(powers).tolist())]
        while True:
            point, power = self._random.randrange(sum(masses)), 0
            while point >= masses[power]:
                point, power = point - masses[power], power + 1
            index = int(np.flatnonzero(powers == power)[point >> power])
            if self._random.getrandbits(_MANTISSA_BITS) < int(mantissas[index] * 2**_MANTISSA_BITS):
                return index
