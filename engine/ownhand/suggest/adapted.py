"""The language model as it would write for one person: it reads their samples, then the draft."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ownhand.models.language_model import LanguageModel, Probabilities
from ownhand.models.vocabulary import TokenArray
from ownhand.suggest.suggestion import unfinished
from ownhand.suggest.voice import Voice
from ownhand.text.surrogates import without_surrogates

_SHARE_OF_WINDOW = 3 / 8
"""For the samples, and as much for the draft. The rest is for what is written."""
_ONE_SAMPLE_CHARACTERS = 400
_DRAFT_CHARACTERS, _DRAFT_STRIDE = 1500, 500


@dataclass(frozen=True)
class Prompt:
    tokens: list[int] = field(repr=False)
    before: str = field(repr=False)
    """The end of the draft, up to `typed`."""
    typed: str = field(repr=False)
    """The word being typed. It is left out of `tokens`, since half a word splits into odd ones."""

    @property
    def draft(self) -> str:
        return self.before + self.typed


class Adapted:
    def __init__(self, model: LanguageModel, voice: Voice) -> None:
        self.model, self.voice, self._room = model, voice, int(_SHARE_OF_WINDOW * model.window)
        self._context = [model.start]
        for samples, share in sorted(voice.writers, key=lambda writer: writer[1]):
            self._context += self._sample_tokens(samples, int(share * self._room))

    def prompt(self, prefix: str) -> Prompt:
        # The draft's window moves in strides, so that most keystrokes keep the cache.
        strides = max(0, len(prefix) - _DRAFT_CHARACTERS + _DRAFT_STRIDE) // _DRAFT_STRIDE
        draft = without_surrogates(prefix[strides * _DRAFT_STRIDE :])
        typed = unfinished(draft)
        before = draft.removesuffix(typed)
        return Prompt([*self._context, *self.model.encode(before)[-self._room :]], before, typed)

    def _sample_tokens(self, samples: Sequence[str], budget: int) -> list[int]:
        """The latest samples that fit. The starts of many teach more than the whole of a few."""
        tokens: list[int] = []
        longest = max(_ONE_SAMPLE_CHARACTERS, 4 * budget // max(len(samples), 1))
        for sample in reversed(samples):
            if len(tokens) >= budget:
                break
            text = sample.strip()
            if len(text) > longest:
                text = text[:longest].rpartition(" ")[0]
            tokens = self.model.encode(f"{text}\n\n") + tokens
        return tokens[max(0, len(tokens) - budget) :]


def likeliest(tokens: TokenArray, probabilities: Probabilities, count: int) -> TokenArray:
    """Of `tokens`, in no order."""
    if len(tokens) <= count:
        return tokens
    return tokens[np.argpartition(probabilities[tokens], -count)[-count:]]
