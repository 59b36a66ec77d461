"""How much more surprising a causal model finds each variant of a passage than the passage."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ownhand.models.language_model import LanguageModel, shared_length
from ownhand.models.memo import Memo
from ownhand.progress import Checkpoint, unwatched

Tokens = tuple[int, ...]

# A word that does not fit shows in the next few tokens, and hardly any later.
_LOOKAHEAD = 3
_VARIANTS_A_PASS = 14


class Surprisal:
    """The passage is a trunk and each variant a twig, so that shared tokens are read once."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._cache: Any = model.new_cache()
        self._cached: list[int] = []
        self.memo: Memo[tuple[Tokens, str, str], float] = Memo(model.device.batch_scale)

    def rises(
        self,
        context: Tokens,
        passage: str,
        variants: Sequence[str],
        checkpoint: Checkpoint = unwatched,
    ) -> list[float]:
        """In nats. `context` is read first, and stays cached from one call to the next."""
        questions = [(context, passage, variant) for variant in variants]
        if any(question not in self.memo.answers for question in questions):
            self._prepare(context, checkpoint)
        answer = partial(self._rises, context, passage)
        return self.memo.ask(questions, answer, _VARIANTS_A_PASS, checkpoint)

    def _prepare(self, context: Tokens, checkpoint: Checkpoint) -> None:
        while self._advance(context):
            checkpoint(0.0)

    def _advance(self, context: Tokens) -> bool:
        """Read some of what the cache lacks of `context`; False if it lacks nothing."""
        shared = shared_length(self._cached, context)
        chunk = context[shared : shared + self._model.chunk]
        del self._cached[shared:]
        if chunk:
            self._model.read_tree(self._cache, shared, chunk, range(-1, len(chunk) - 1))
            self._cached += chunk
        return bool(chunk)

    def _rises(
        self, context: Tokens, passage: str, questions: Sequence[tuple[Tokens, str, str]]
    ) -> list[float]:
        trunk = self._encode(passage)
        forks = [_fork(trunk, self._encode(variant)) for _, _, variant in questions]
        tokens = trunk[: max(end for _, end, _ in forks)]
        parents = list(range(-1, len(tokens) - 1))
        asked: list[tuple[int, int]] = []
        ends = []
        for start, end, twig in forks:
            rows = [start - 1, *range(len(tokens), len(tokens) + len(twig) - 1)][: len(twig)]
            parents += rows[:-1]
            tokens += twig[:-1]
            asked += zip(range(start - 1, end - 1), trunk[start:end], strict=True)
            ends.append(len(asked))
            asked += zip(rows, twig, strict=True)
            ends.append(len(asked))
        if len(context) + len(tokens) > self._model.window:
            if not (half := len(questions) // 2):
                return [math.inf]  # No prose has so many tokens in a passage.
            first = self._rises(context, passage, questions[:half])
            return first + self._rises(context, passage, questions[half:])
        logs = self._model.read_tree(self._cache, len(context), tokens, parents, asked)
        sums = [part.sum() for part in np.split(logs, ends[:-1])]
        return [float(old - new) for old, new in zip(sums[::2], sums[1::2], strict=True)]

    def _encode(self, text: str) -> list[int]:
        """Between line breaks, so that a first word has a parent and a last one a sequel."""
        return [*self._model.encode("\n"), *self._model.encode(text + "\n")]


def _fork(trunk: Sequence[int], variant: Sequence[int]) -> tuple[int, int, list[int]]:
    """Where `variant` leaves the trunk and where it is back, and its own tokens in between."""
    start = shared_length(trunk, variant)
    same_end = max(
        0, shared_length(trunk[: start - 1 : -1], variant[: start - 1 : -1]) - _LOOKAHEAD
    )
    return start, len(trunk) - same_end, list(variant[start : len(variant) - same_end])
