"""The rewriter: an adapter on FLAN-T5 that restates a sentence in one of a few voices."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

import numpy as np
from torch import Tensor

from ownhand.models.generation import Row, generate
from ownhand.models.network import Adapter
from ownhand.models.t5 import END, T5
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.revise.steering import Draw, Steering

VOICES = {
    "original": 926,
    "plain": 6080,
    "careful": 4727,
    "casual": 6995,
    "edited": 8307,
    "relaxed": 9904,
}
"""The token that begins a wording in each voice.

The first is people's own writing, and the next three build the sentence anew. The last two keep
its build, and change its small words.
"""

Answers: TypeAlias = Iterator[tuple[int, list[str]]]
"""The number of each request, and its wordings."""

_OPTIONS, _PLAUSIBLE = 8, 4.0
"""Steering chooses among so many tokens, within so many nats of the best."""
_GROWTH, _SPARE_TOKENS = 1.4, 10
_TOKENS_A_BATCH = 3000
"""The room of all its rows. Each token takes 0.2 MB."""


@dataclass(frozen=True)
class Request:
    source: str = field(repr=False)
    draws: Sequence[Draw]
    """As many for each request of a call."""
    steering: Steering
    seed: int


@dataclass(frozen=True)
class Rewriter:
    network: T5
    adapter: Adapter

    def write(self, requests: Sequence[Request], checkpoint: Checkpoint = unwatched) -> Answers:
        """The shortest sources first. A draw that runs on gives no wording."""
        tokens = [self.network.tokenizer.encode(request.source).ids for request in requests]
        rows = len(requests[0].draws) if requests else 0
        done, total = 0, sum(map(len, tokens))
        for batch in self._batches(tokens, rows):
            sources = [tokens[number] for number in batch]
            start, done = done, done + sum(map(len, sources))
            share = part(checkpoint, start / total, done / total)
            written = self._rows([requests[number] for number in batch], sources, share)
            for number, own in zip(batch, written, strict=True):
                yield number, [*filter(None, map(self._wording, own))]

    def _rows(
        self, requests: Sequence[Request], sources: Sequence[Sequence[int]], checkpoint: Checkpoint
    ) -> list[list[Row]]:
        count, room = len(requests[0].draws), _room(sources[-1])
        choose = partial(self._choose, requests)
        return generate(self.network, self.adapter, sources, count, room, choose, checkpoint)

    def _batches(self, tokens: Sequence[Sequence[int]], rows: int) -> Iterator[list[int]]:
        batch: list[int] = []
        for number in sorted(range(len(tokens)), key=lambda number: len(tokens[number])):
            size = (len(batch) + 1) * rows * _room(tokens[number])
            if batch and size > _TOKENS_A_BATCH * self.network.batch_scale:
                yield batch
                batch = []
            batch.append(number)
        if batch:
            yield batch

    def _choose(
        self, requests: Sequence[Request], rows: Sequence[Row], scores: Tensor
    ) -> list[int]:
        best = scores.topk(_OPTIONS)
        return [
            self._next(requests[row.source], row, logs, tokens)
            for row, logs, tokens in zip(
                rows, best.values.tolist(), best.indices.tolist(), strict=True
            )
        ]

    def _next(self, request: Request, row: Row, logs: list[float], tokens: list[int]) -> int:
        draw, logs = request.draws[row.number], [log for log in logs if log > logs[0] - _PLAUSIBLE]
        if not row.tokens:
            return VOICES[draw.voice]
        if len(logs) < 2:
            return tokens[0]
        options = [self._text([token]) for token in tokens[: len(logs)]]
        pushes = request.steering.pushes(draw, request.source, self._text(row.tokens[1:]), options)
        # Seeded by the row alone, so that its luck does not depend on its batch.
        key = request.seed, zlib.crc32(request.source.encode()), row.number, len(row.tokens)
        noise = draw.temperature * np.random.default_rng(key).gumbel(size=len(logs))
        return tokens[np.argmax(noise + logs + pushes)]

    def _wording(self, row: Row) -> str:
        text = " ".join(self._text(row.tokens[1:]).split())
        # Only the special tokens have angle brackets, such as that for an unknown character.
        return text if row.is_finished and "<" not in text else ""

    def _text(self, tokens: Sequence[int]) -> str:
        pieces = (self.network.tokenizer.id_to_token(token) for token in tokens if token != END)
        return "".join(filter(None, pieces)).replace("▁", " ")


def _room(source: Sequence[int]) -> int:
    return int(_GROWTH * len(source)) + _SPARE_TOKENS
