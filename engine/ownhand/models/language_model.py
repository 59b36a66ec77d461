"""A causal language model whose key-value cache survives from one call to the next."""

import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import Any, TypeAlias

import numpy as np
import torch

from ownhand.models.causal import graph
from ownhand.models.causal.llama_network import LlamaNetwork
from ownhand.models.causal.network import Logits, Network
from ownhand.models.causal.onnx_network import OnnxNetwork
from ownhand.models.device import Device
from ownhand.models.loading import loading
from ownhand.models.vocabulary import Vocabulary
from ownhand.progress import Checkpoint, unwatched

_MOST_TOKENS = 2048
_CHUNK = 32
_PARTS_AHEAD = 8
"""Reading ahead takes a chunk in this many parts, so that a key need not wait long."""
_ANSWERS_REMEMBERED = 64
_STEM = -1

_Turn: TypeAlias = AbstractContextManager[object]


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """Of the start that both have."""
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


@dataclass
class _Reading:
    """A cache, and the tokens that it holds."""

    cache: Any
    tokens: list[int] = field(default_factory=list, repr=False)
    settled: int = 0
    """How many of them were read in whole chunks, as a first reading would."""

    def shared(self, tokens: Sequence[int]) -> int:
        return shared_length(self.tokens, tokens)


class Branches:
    """Several ways to go on from one stem, read in the same pass.

    They share one row of the cache, in which each sees only the stem and itself.
    """

    def __init__(
        self, network: Network, lock: _Turn, cache: Any, stem: Sequence[int], cached: int
    ) -> None:
        self._network, self._lock, self._cache = network, lock, cache
        self._unread = list(stem[cached:])
        self._owners = [_STEM] * len(stem)

    def extend(self, chunks: Sequence[Sequence[int]]) -> Sequence[Logits]:
        """For each branch's new tokens, [tokens, vocabulary]: log probabilities of the next."""
        sizes = [len(chunk) for chunk in chunks]
        tokens = [*self._unread, *(token for chunk in chunks for token in chunk)]
        self._unread = []
        self._owners += [branch for branch, size in enumerate(sizes) for _ in range(size)]
        owners = np.array(self._owners)
        is_related = (owners == _STEM) | (owners == owners[-len(tokens) :, None])
        attention_mask = np.tril(is_related, len(owners) - len(tokens))
        with self._lock:
            logits = self._network.read(self._cache, tokens, attention_mask, sum(sizes))
        return np.split(_log_softmax(logits).cpu().numpy(), np.cumsum(sizes)[:-1])


class LanguageModel:
    """Two threads may use it. They take turns at the shared cache."""

    def __init__(
        self, folder: Path, device: Device, window: int = _MOST_TOKENS, *, may_quantize: bool = True
    ) -> None:
        with loading(folder):
            config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
            longest = config.get("max_position_embeddings") or config["n_positions"]
            self.window: int = min(longest, window)
            """The most tokens that a stem and all its branches may have together."""
            self.start: int = config.get("bos_token_id") or config["eos_token_id"]
            self.vocabulary = Vocabulary(folder)
            self._network = _network(folder, config, device, self.window, may_quantize)
        self.device, self.chunk = device, _CHUNK * device.batch_scale
        self.pieces = self.vocabulary.pieces
        self._lock = RLock()
        # A long job reads into a cache of its own, and a key should not have to wait for that.
        self._turn: _Turn = nullcontext() if self._network.is_reentrant else self._lock
        self._current = _Reading(self._network.new_cache())
        self._spare: _Reading | None = None
        self._answers: OrderedDict[tuple[int, ...], Logits] = OrderedDict()

    def encode(self, text: str) -> list[int]:
        """A special token's name in `text` stays text."""
        return self.vocabulary.encode(text)[0]

    def decode(self, tokens: Sequence[int]) -> str:
        return self.vocabulary.decode(tokens)

    def next_probabilities(
        self, tokens: Sequence[int], checkpoint: Checkpoint = unwatched
    ) -> Logits:
        """[vocabulary], read-only. Only what differs from the last call is computed."""
        key = tuple(tokens)
        with self._lock:
            # Each letter of a word asks what the letter before it asked.
            if key not in self._answers:
                logits = self._read(self._nearest(tokens), tokens, self.chunk, checkpoint)
                answer = logits[: len(self.pieces)].softmax(0, dtype=torch.float32).cpu().numpy()
                answer.flags.writeable = False
                self._answers[key] = answer
                if len(self._answers) > _ANSWERS_REMEMBERED:
                    self._answers.popitem(last=False)
            self._answers.move_to_end(key)
            return self._answers[key]

    def read_ahead(self, tokens: Sequence[int], checkpoint: Checkpoint = unwatched) -> None:
        """Into a second cache, so that the first still serves if this is stopped."""
        step = self.chunk // _PARTS_AHEAD
        with self._lock:
            current = self._current
            shared = current.shared(tokens)
            if len(tokens) - shared <= step:
                return
            if self._spare is None or self._spare.shared(tokens) < shared:
                cache = self._network.copy(current.cache, shared)
                settled = self._settled_within(current, shared)
                self._spare = _Reading(cache, current.tokens[:shared], settled)
            self._read(self._spare, tokens, step, checkpoint)

    def branch(self, stem: Sequence[int], checkpoint: Checkpoint = unwatched) -> Branches:
        """On a copy of the cache, so that other jobs may go on using it.

        Rounding depends on which tokens were read together, and a seed must give one result
        whatever was typed before. So the stem is read again from its last settled chunk.
        """
        with self._lock:
            reading = self._nearest(stem)
            del reading.tokens[self._settled_within(reading, reading.shared(stem[:-1])) :]
            if stem:
                self._read(reading, stem, self.chunk, checkpoint)
            return self._fork(stem)

    def log_likelihoods(self, stem: Sequence[int], endings: Sequence[Sequence[int]]) -> list[float]:
        """Of each ending, after `stem`. None of them may be empty."""
        parts = self._fork(stem[:-1]).extend([[stem[-1], *ending[:-1]] for ending in endings])
        pairs = zip(parts, endings, strict=True)
        return [float(part[range(len(ending)), list(ending)].sum()) for part, ending in pairs]

    def _fork(self, stem: Sequence[int]) -> Branches:
        with self._lock:
            reading = self._nearest(stem)
            shared = reading.shared(stem)
            return Branches(
                self._network, self._turn, self._network.copy(reading.cache, shared), stem, shared
            )

    def _nearest(self, tokens: Sequence[int]) -> _Reading:
        """The reading that has most of `tokens`, which becomes the current one."""
        if self._spare and self._spare.shared(tokens) > self._current.shared(tokens):
            self._current, self._spare = self._spare, self._current
        return self._current

    def _read(
        self, reading: _Reading, tokens: Sequence[int], step: int, checkpoint: Checkpoint
    ) -> torch.Tensor:
        """The logits that follow `tokens`, which are in the cache when this returns."""
        shared = reading.shared(tokens[:-1])
        while True:
            checkpoint(shared / len(tokens))
            del reading.tokens[shared:]
            reading.settled = self._settled_within(reading, shared)
            chunk = tokens[shared : shared - shared % step + step]
            attention_mask = np.tri(len(chunk), shared + len(chunk), shared, np.bool_)
            logits = self._network.read(reading.cache, chunk, attention_mask, 1)
            reading.tokens += chunk
            if reading.settled == shared and len(chunk) == self.chunk:
                reading.settled += self.chunk
            if (shared := len(reading.tokens)) == len(tokens):
                return logits[0]

    def _settled_within(self, reading: _Reading, length: int) -> int:
        return min(reading.settled, length - length % self.chunk)


def _log_softmax(logits: torch.Tensor) -> torch.Tensor:
    return logits.log_softmax(1, dtype=torch.float32)


def _network(
    folder: Path, config: Mapping[str, Any], device: Device, room: int, may_quantize: bool
) -> Network:
    if not graph.can_build(config):
        from ownhand.models.causal.torch_network import TorchNetwork

        return TorchNetwork(folder, device, room)
    if may_quantize and device.is_cpu:
        return OnnxNetwork(folder, config, room)
    return LlamaNetwork(folder, config, device, room)
