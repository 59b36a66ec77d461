"""A causal language model whose key-value cache survives from one call to the next."""

import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ownhand.jobs import Job
from ownhand.models.causal import graph
from ownhand.models.causal.llama_network import LlamaNetwork
from ownhand.models.causal.network import Logits, Network
from ownhand.models.causal.onnx_network import OnnxNetwork
from ownhand.models.device import Device
from ownhand.models.loading import loading
from ownhand.models.vocabulary import Vocabulary

_MOST_TOKENS = 2048
_CHUNK = 32
_ANSWERS_REMEMBERED = 64
_STEM = -1


class Branches:
    """Several ways to go on from one stem, read in the same pass.

    They share one row of the cache, in which each sees only the stem and itself.
    """

    def __init__(self, network: Network, cache: Any, stem: Sequence[int], cached: int) -> None:
        self._network, self._cache = network, cache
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
        sight = np.tril(is_related, len(owners) - len(tokens))
        logits = self._network.read(self._cache, tokens, sight, sum(sizes))
        return np.split(_log_softmax(logits).cpu().numpy(), np.cumsum(sizes)[:-1])


class LanguageModel:
    def __init__(self, folder: Path, device: Device, *, may_quantize: bool = True) -> None:
        with loading(folder):
            config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
            longest = config.get("max_position_embeddings") or config["n_positions"]
            self.window: int = min(longest, _MOST_TOKENS)
            """The most tokens that a stem and all its branches may have together."""
            self.start: int = config.get("bos_token_id") or config["eos_token_id"]
            self.vocabulary = Vocabulary(folder)
            self._network = _network(folder, config, device, self.window, may_quantize)
        self.device, self.chunk = device, _CHUNK * device.batch_scale
        self.pieces = self.vocabulary.pieces
        self._cache = self._network.new_cache()
        self._cached: list[int] = []
        self._settled = 0
        """How many cached tokens were read in whole chunks, as a first reading would."""
        self._answers: OrderedDict[tuple[int, ...], Logits] = OrderedDict()

    def encode(self, text: str) -> list[int]:
        """A special token's name in `text` stays text."""
        return self.vocabulary.encode(text)[0]

    def decode(self, tokens: Sequence[int]) -> str:
        return self.vocabulary.decode(tokens)

    def next_probabilities(self, tokens: Sequence[int]) -> Job[Logits]:
        """[vocabulary], read-only. Only what differs from the last call is computed."""
        key = tuple(tokens)
        # Each letter of a word asks what the letter before it asked.
        if key not in self._answers:
            logits = (yield from self._read(tokens))[: len(self.pieces)]
            answer = logits.softmax(0, dtype=torch.float32).cpu().numpy()
            answer.flags.writeable = False
            self._answers[key] = answer
            if len(self._answers) > _ANSWERS_REMEMBERED:
                self._answers.popitem(last=False)
        self._answers.move_to_end(key)
        return self._answers[key]

    def branch(self, stem: Sequence[int]) -> Job[Branches]:
        """On a copy of the cache, so that other jobs may go on using it.

        Rounding depends on which tokens were read together, and a seed must give one result
        whatever was typed before. So the stem is read again from its last settled chunk.
        """
        del self._cached[self._settled_within(self._shared(stem[:-1])) :]
        if stem:
            yield from self._read(stem)
        return self._fork(stem)

    def log_likelihoods(self, stem: Sequence[int], endings: Sequence[Sequence[int]]) -> list[float]:
        """Of each ending, after `stem`. None of them may be empty."""
        parts = self._fork(stem[:-1]).extend([[stem[-1], *ending[:-1]] for ending in endings])
        pairs = zip(parts, endings, strict=True)
        return [float(part[range(len(ending)), list(ending)].sum()) for part, ending in pairs]

    def new_cache(self) -> Any:
        """For a reader that must not disturb the cache of the suggestions."""
        return self._network.new_cache()

    def read_tree(
        self,
        cache: Any,
        kept: int,
        tokens: Sequence[int],
        parents: Sequence[int],
        asked: Sequence[tuple[int, int]] = (),
    ) -> Job[Logits]:
        """For each index in `tokens` and each token `asked`: its log probability after that path.

        `cache` is cut to `kept` tokens first. A parent is an index in `tokens`, or -1 for the end
        of the cache; it comes before its children. Nothing else may use `cache` during a pause.
        """
        sight = np.zeros((len(tokens), kept + len(tokens)), np.bool_)
        sight[:, :kept] = True
        for row, parent in enumerate(parents):
            if parent >= 0:
                sight[row] = sight[parent]
            sight[row, kept + row] = True
        pairs, found = np.array(asked, np.int64).reshape(-1, 2), []
        chunk_of_pair = pairs[:, 0] // self.chunk
        for start in range(0, len(tokens), self.chunk):
            if start:
                yield start / len(tokens)
            end = min(start + self.chunk, len(tokens))
            own = pairs[chunk_of_pair == start // self.chunk]
            first = int(own[:, 0].min(initial=end - 1))
            seen = sight[start:end, : kept + end]
            logits = self._network.read(cache, tokens[start:end], seen, end - first)
            if len(own):
                rows, columns = self.device.send(own - (first, 0)).T
                found.append(_log_softmax(logits)[rows, columns])
        logs = np.zeros(len(pairs), np.float32)
        if found:
            # Only these few numbers leave the device, and all at once.
            order = np.argsort(chunk_of_pair, kind="stable")
            logs[order] = torch.cat(found).cpu().numpy()
        return logs

    def _fork(self, stem: Sequence[int]) -> Branches:
        shared = self._shared(stem)
        return Branches(self._network, self._network.copy(self._cache, shared), stem, shared)

    def _read(self, tokens: Sequence[int]) -> Job[torch.Tensor]:
        """The logits that follow `tokens`, which are in the cache when this returns."""
        while True:
            # Checked again after each pause, in which another job may have used the cache.
            yield self._shared(tokens) / len(tokens)
            shared = self._shared(tokens[:-1])
            del self._cached[shared:]
            self._settled = self._settled_within(shared)
            chunk = tokens[shared : shared - shared % self.chunk + self.chunk]
            sight = np.tri(len(chunk), shared + len(chunk), shared, np.bool_)
            logits = self._network.read(self._cache, chunk, sight, 1)
            self._cached += chunk
            if self._settled == shared and len(chunk) == self.chunk:
                self._settled += self.chunk
            if len(self._cached) == len(tokens):
                return logits[0]

    def _settled_within(self, length: int) -> int:
        return min(self._settled, length - length % self.chunk)

    def _shared(self, tokens: Sequence[int]) -> int:
        shared, limit = 0, min(len(self._cached), len(tokens))
        while shared < limit and self._cached[shared] == tokens[shared]:
            shared += 1
        return shared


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
