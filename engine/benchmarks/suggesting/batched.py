"""Lets many searches on one text share each pass of the model. The answers are the same."""

from collections.abc import Sequence

import numpy as np
import torch

from ownhand.jobs import Job, T, run
from ownhand.models.causal.network import Logits
from ownhand.models.language_model import LanguageModel

_Node = tuple[int, ...]
_TOKENS_A_PASS = 48


class Batched(LanguageModel):
    """What follows the stem lies in the cache as a tree."""

    def run_all(self, stem: Sequence[int], jobs: Sequence[Job[T]]) -> list[T]:
        self._tree: dict[_Node, Logits] = {(): _softmax(run(self._read(stem))[None])[0]}
        self._slots: dict[_Node, int] = {}
        self._wanted: dict[_Node, None] = {}
        self._stem = len(stem)
        results: dict[int, T] = {}
        while len(results) < len(jobs):
            for number, job in enumerate(jobs):
                if number not in results:
                    try:
                        next(job)
                    except StopIteration as end:
                        results[number] = end.value
            wanted = list(self._wanted)
            self._wanted.clear()
            for first in range(0, len(wanted), _TOKENS_A_PASS):
                self._grow(wanted[first : first + _TOKENS_A_PASS])
        return [results[number] for number in range(len(jobs))]

    def next_probabilities(self, tokens: Sequence[int]) -> Job[Logits]:
        if (node := tuple(tokens[self._stem :])) not in self._tree:
            self._wanted |= dict.fromkeys(step for step in _way_to(node) if step not in self._tree)
            yield 0.0
        return self._tree[node]

    def _grow(self, nodes: Sequence[_Node]) -> None:
        for node in nodes:
            self._slots[node] = self._stem + len(self._slots)
        sight = np.zeros((len(nodes), self._stem + len(self._slots)), np.bool_)
        sight[:, : self._stem] = True
        for row, node in enumerate(nodes):
            sight[row, [self._slots[step] for step in _way_to(node)]] = True
        logits = self._network.read(self._cache, [node[-1] for node in nodes], sight, len(nodes))
        self._tree.update(zip(nodes, _softmax(logits), strict=True))


def _way_to(node: _Node) -> list[_Node]:
    return [node[: size + 1] for size in range(len(node))]


def _softmax(logits: torch.Tensor) -> Logits:
    return logits.softmax(1, dtype=torch.float32).cpu().numpy()
