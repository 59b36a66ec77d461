"""The language model for a benchmark: many searches share each pass.

On a CPU that is about three times as fast as the editor's way, which reads one token at a time.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

import numpy as np
import torch

from ownhand.models.device import Device
from ownhand.models.language_model import LanguageModel, Probabilities
from ownhand.progress import Checkpoint, unwatched

T = TypeVar("T")
Tokens = tuple[int, ...]


class Batched(LanguageModel):
    """What follows one stem is kept in the cache as a tree."""

    def __init__(self, folder: Path, device: Device, dtype: torch.dtype | None = None) -> None:
        super().__init__(folder, device, dtype=dtype)
        self._asked: SimpleQueue[tuple[Tokens, Future[Probabilities]] | None] = SimpleQueue()
        self._stem: Sequence[int] = ()
        self._places: dict[Tokens, int] = {}
        self._known: dict[Tokens, Probabilities] = {}

    def run_all(self, stem: Sequence[int], jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Each job has a thread, and the model reads once all of them are waiting for it."""
        self.forget()
        if stem != self._stem or self._tokens != stem:
            logits = self._read(stem, unwatched)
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
    ) -> Probabilities:
        """Only for a job of `run_all`."""
        if not (path := tuple(tokens[len(self._stem) :])):
            return self._first
        if path in self._known:
            return self._known[path]
        self._asked.put((path, answer := Future[Probabilities]()))
        return answer.result()

    def _answer(self, asked: Sequence[tuple[Tokens, Future[Probabilities]]]) -> None:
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
        for start in range(0, len(nodes), self._chunk):
            some = nodes[start : start + self._chunk]
            for node in some:
                self._places[node] = len(self._stem) + len(self._places)
            seen = np.zeros((len(some), len(self._stem) + len(self._places)), np.bool_)
            seen[:, : len(self._stem)] = True
            for row, node in zip(seen, some, strict=True):
                row[[self._places[node[: size + 1]] for size in range(len(node))]] = True
            tokens = [node[-1] for node in some]
            logits = self.network.read(self._cache, tokens, torch.from_numpy(seen), len(some))
            self._known.update(zip(some, self._probabilities(logits), strict=True))

    def _probabilities(self, logits: torch.Tensor) -> Probabilities:
        return logits[..., : len(self.pieces)].softmax(-1).cpu().numpy()
