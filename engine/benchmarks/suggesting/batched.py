"""The language model for a benchmark: many searches share each pass, in full precision.

On a CPU that is about three times as fast as the editor's way, which reads one token at a time.
"""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

import numpy as np
import torch

from ownhand.models.causal.graph import Graph
from ownhand.models.causal.network import Logits
from ownhand.models.causal.onnx_network import OnnxNetwork
from ownhand.models.device import Device
from ownhand.models.language_model import LanguageModel
from ownhand.progress import Checkpoint, unwatched

T = TypeVar("T")
Tokens = tuple[int, ...]


class _FullPrecision(Graph):
    def _linear(self, source: str, *names: str) -> str:
        matrix = torch.cat([self._weight(f"{name}.weight") for name in names]).float()
        return self._node("MatMul", [source, self._array(matrix.T)], domain="")


class Batched(LanguageModel):
    """What follows one stem is kept in the cache as a tree."""

    def __init__(self, folder: Path, device: Device) -> None:
        super().__init__(folder, device)
        if isinstance(self._network, OnnxNetwork):
            config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
            self._network = OnnxNetwork(folder, config, self.window, _FullPrecision)
            self._current.cache = self._network.new_cache()
        self._asked: SimpleQueue[tuple[Tokens, Future[Logits]] | None] = SimpleQueue()
        self._stem: Sequence[int] = ()
        self._places: dict[Tokens, int] = {}
        self._known: dict[Tokens, Logits] = {}

    def run_all(self, stem: Sequence[int], jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Each job has a thread, and the model reads once all of them are waiting for it."""
        self.forget()
        if stem != self._stem or self._current.tokens != stem:
            logits = self._read(self._current, stem, self.chunk, unwatched)
            self._stem, self._first = stem, self._probabilities(logits)
        with ThreadPoolExecutor(len(jobs) or 1) as pool:
            results = [pool.submit(job) for job in jobs]
            for result in results:
                result.add_done_callback(lambda _: self._asked.put(None))
            live = len(jobs)
            while asked := [found for _ in range(live) if (found := self._asked.get())]:
                self._answer(asked)
                live = len(asked)
        return [result.result() for result in results]

    def forget(self) -> None:
        """All that follows the stem, since a larger tree makes each pass slower."""
        self._places, self._known = {}, {}

    def next_probabilities(
        self, tokens: Sequence[int], checkpoint: Checkpoint = unwatched
    ) -> Logits:
        """Only for a job of `run_all`."""
        if not (path := tuple(tokens[len(self._stem) :])):
            return self._first
        if path in self._known:
            return self._known[path]
        self._asked.put((path, answer := Future[Logits]()))
        return answer.result()

    def _answer(self, asked: Sequence[tuple[Tokens, Future[Logits]]]) -> None:
        try:
            self._grow(sorted({path for path, _ in asked}))
        except BaseException as error:
            for _, answer in asked:
                answer.set_exception(error)
        else:
            for path, answer in asked:
                answer.set_result(self._known[path])

    def _grow(self, paths: Sequence[Tokens]) -> None:
        room, new = self.window - len(self._stem), dict[Tokens, None]()
        for path in paths:
            if len(self._places) + len(new) + len(path) > room:
                self._read_nodes([*new])
                self._places, new = {}, {}
            nodes = (path[: size + 1] for size in range(len(path)))
            new |= dict.fromkeys(node for node in nodes if node not in self._places)
        self._read_nodes([*new])

    def _read_nodes(self, nodes: Sequence[Tokens]) -> None:
        """A parent comes before its children."""
        for start in range(0, len(nodes), 2 * self.chunk):
            some = nodes[start : start + 2 * self.chunk]
            for node in some:
                self._places[node] = len(self._stem) + len(self._places)
            seen = np.zeros((len(some), len(self._stem) + len(self._places)), np.bool_)
            seen[:, : len(self._stem)] = True
            for row, node in zip(seen, some, strict=True):
                row[[self._places[node[: size + 1]] for size in range(len(node))]] = True
            tokens = [node[-1] for node in some]
            logits = self._network.read(self._current.cache, tokens, seen, len(some))
            self._known.update(zip(some, self._probabilities(logits), strict=True))

    def _probabilities(self, logits: torch.Tensor) -> Logits:
        return logits[..., : len(self.pieces)].softmax(-1, dtype=torch.float32).cpu().numpy()
