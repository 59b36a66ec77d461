"""A causal language model whose key-value cache survives from one call to the next."""

from collections import OrderedDict
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from threading import RLock
from typing import Self, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray

from ownhand.models.device import Device
from ownhand.models.llama import Llama
from ownhand.models.loading import loading
from ownhand.models.vocabulary import Vocabulary
from ownhand.progress import Checkpoint, unwatched

Probabilities: TypeAlias = NDArray[np.float32]

_MOST_TOKENS = 2048
_CHUNK = 64
_ANSWERS_REMEMBERED = 64


class LanguageModel:
    """Two threads may use it. They take turns at the cache."""

    def __init__(
        self,
        folder: Path,
        device: Device,
        window: int = _MOST_TOKENS,
        dtype: torch.dtype | None = None,
    ) -> None:
        self.network = Llama(folder, device, dtype)
        with loading(folder):
            config, self.vocabulary = self.network.config, Vocabulary(folder)
            self.start: int = config.get("bos_token_id") or config["eos_token_id"]
        self.window = min(self.network.longest, window)
        """The most tokens that it can read."""
        self.pieces, self._chunk = self.vocabulary.pieces, _CHUNK * device.batch_scale
        self._begin()

    def twin(self) -> Self:
        """The same weights with a cache of its own, so that neither waits for the other."""
        twin = copy(self)
        twin._begin()
        return twin

    def encode(self, text: str) -> list[int]:
        """A special token's name in `text` stays text."""
        return self.vocabulary.encode(text)[0]

    def decode(self, tokens: Sequence[int]) -> str:
        return self.vocabulary.decode(tokens)

    def next_probabilities(
        self, tokens: Sequence[int], checkpoint: Checkpoint = unwatched
    ) -> Probabilities:
        """[vocabulary], read-only. Only what differs from the last call is computed."""
        key = tuple(tokens)
        with self._lock:
            # Each letter of a word asks what the letter before it asked.
            if key not in self._answers:
                logits = self._read(tokens, checkpoint)[: len(self.pieces)]
                self._answers[key] = logits.softmax(0).cpu().numpy()
                self._answers[key].flags.writeable = False
                if len(self._answers) > _ANSWERS_REMEMBERED:
                    self._answers.popitem(last=False)
            self._answers.move_to_end(key)
            return self._answers[key]

    def read_repeatably(self, tokens: Sequence[int], checkpoint: Checkpoint = unwatched) -> None:
        """As if nothing had been read before, so that a seed gives one result.

        Rounding depends on which tokens are read together, so only whole chunks are kept.
        """
        with self._lock:
            settled = min(self._settled, self._shared(tokens))
            del self._tokens[settled - settled % self._chunk :]
            self._answers.clear()
            self.next_probabilities(tokens, checkpoint)

    def _begin(self) -> None:
        self._lock, self._cache = RLock(), self.network.new_cache(self.window)
        self._answers: OrderedDict[tuple[int, ...], Probabilities] = OrderedDict()
        self._tokens: list[int] = []
        self._settled = 0
        """How many of the cache's tokens were read in whole chunks."""

    def _shared(self, tokens: Sequence[int]) -> int:
        """How many of `tokens` need not be read. The last always is, for what follows it."""
        pairs = enumerate(zip(self._tokens, tokens[:-1], strict=False))
        return next((at for at, (a, b) in pairs if a != b), min(len(self._tokens), len(tokens) - 1))

    def _read(self, tokens: Sequence[int], checkpoint: Checkpoint) -> torch.Tensor:
        start = self._shared(tokens)
        while True:
            checkpoint(start / len(tokens))
            del self._tokens[start:]
            chunk = tokens[start : start + self._chunk]
            seen = torch.ones(len(chunk), start + len(chunk), dtype=torch.bool).tril(start)
            self._settled = min(self._settled, start - start % self._chunk)
            logits = self.network.read(self._cache, chunk, seen, 1)
            if self._settled == start and len(chunk) == self._chunk:
                self._settled += self._chunk
            self._tokens += chunk
            if (start := len(self._tokens)) == len(tokens):
                return logits[0]
