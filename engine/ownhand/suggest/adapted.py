"""The language model as it would write for one person: it reads their samples, and is guided."""

from collections.abc import Sequence

import numpy as np

from ownhand.models.language_model import LanguageModel
from ownhand.models.vocabulary import TokenArray
from ownhand.style.features import Floats
from ownhand.style.regressor import bundled_regressor
from ownhand.suggest.prompt import Prompt, build_prompt, sample_room, sample_tokens
from ownhand.suggest.voice import Voice

GUIDANCE = 0.015
"""The regressor's weight. Its dimensions are correlated, which makes it overconfident."""


class Adapted:
    def __init__(self, model: LanguageModel, voice: Voice) -> None:
        self.model, self.voice, self._regressor = model, voice, bundled_regressor()
        self._context = [
            token
            for samples, share in sorted(voice.writers, key=lambda writer: writer[1])
            for token in sample_tokens(model, samples, int(share * sample_room(model)))
        ]

    def prompt(self, prefix: str) -> Prompt:
        return build_prompt(self.model, self._context, prefix)

    def guided(
        self,
        texts: Sequence[str],
        tokens: Sequence[TokenArray],
        chances: Sequence[Floats],
        weight: float,
    ) -> Sequence[Floats]:
        """p(x_i | x_1:i-1, c) ∝ p(c | x_1:i) p(x_i | x_1:i-1), as in StyleMC, section 3.1.

        For each text, the total chance of its candidate tokens stays the same.
        """
        if self.voice.vector is None or not weight:
            return chances
        pieces = self.model.pieces
        asked = [(text, [pieces[t] for t in own]) for text, own in zip(texts, tokens, strict=True)]
        found = self._regressor.log_likelihoods(asked, self.voice.vector)
        tilted = []
        for before, likelihoods in zip(chances, found, strict=True):
            after = before * np.exp(weight * (likelihoods - likelihoods.max(initial=-np.inf)))
            tilted.append(after * (before.sum() / max(after.sum(), 1e-30)))
        return tilted


def likeliest(tokens: TokenArray, probabilities: Floats, count: int) -> TokenArray:
    """Of `tokens`, in no order."""
    if len(tokens) <= count:
        return tokens
    return tokens[np.argpartition(probabilities[tokens], -count)[-count:]]
