"""Writes several rows for each source with T5. Rows share their work until their tokens part."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import torch
from torch import Tensor

from ownhand.models.network import Adapter, Layout
from ownhand.models.t5 import END, START, T5, Past
from ownhand.progress import Checkpoint, unwatched


@dataclass
class Row:
    source: int
    number: int
    """Among the rows of its source."""
    tokens: list[int] = field(default_factory=list)
    log_probabilities: list[float] = field(default_factory=list)
    """The model's own, of each token."""

    @property
    def is_finished(self) -> bool:
        return self.tokens[-1:] == [END]


Choose: TypeAlias = Callable[[Sequence[Row], Tensor], Sequence[int]]
"""The next token of each row, given their log probabilities: [rows, vocabulary]."""


class Decoder:
    """Takes rows on, a token at a time. `room` is about how many tokens they will have in all."""

    @torch.inference_mode()
    def __init__(
        self, network: T5, adapter: Adapter, sources: Sequence[Sequence[int]], room: int
    ) -> None:
        self._network, self._adapter = network, adapter
        self._memory, self._past = network.encode(sources, adapter), Past(room, network.device)
        self._beginnings: dict[tuple[int, ...], int] = {}

    @torch.inference_mode()
    def scores(self, rows: Sequence[Row]) -> Tensor:
        """The log probabilities of each row's next token: [rows, vocabulary].

        The rows are in the order of their sources, and each is one of the last call's and a token.
        """
        last, beginnings = self._beginnings, dict[tuple[int, ...], int]()
        keys = [(row.source, START, *row.tokens) for row in rows]
        shared = [beginnings.setdefault(key, len(beginnings)) for key in keys]
        self._beginnings = beginnings
        self._past.extend([last.get(key[:-1], 0) for key in beginnings])
        # Sources at either end whose rows have all ended are left out.
        first, end = rows[0].source, rows[-1].source + 1
        sizes = Counter(key[0] for key in beginnings)
        layout = Layout.of([[sizes[source]] for source in range(first, end)], self._network.device)
        tokens, memory = [key[-1] for key in beginnings], self._memory.of(slice(first, end))
        logits = self._network.decode(tokens, layout, memory, self._adapter, self._past)
        return logits.log_softmax(-1)[shared]


@torch.inference_mode()
def generate(
    network: T5,
    adapter: Adapter,
    sources: Sequence[Sequence[int]],
    count: int,
    longest: int,
    choose: Choose,
    checkpoint: Checkpoint = unwatched,
) -> list[list[Row]]:
    """`count` rows for each source. One that reaches `longest` tokens is left unfinished."""
    rows = [[Row(source, number) for number in range(count)] for source in range(len(sources))]
    live = [row for group in rows for row in group]
    decoder = Decoder(network, adapter, sources, len(live) * longest)
    for step in range(longest):
        checkpoint(step / longest)
        if not (live := [row for row in live if not row.is_finished]):
            break
        scores = decoder.scores(live)
        chosen = list(choose(live, scores))
        taken = scores[range(len(live)), chosen].tolist()
        for row, token, score in zip(live, chosen, taken, strict=True):
            row.tokens.append(token)
            row.log_probabilities.append(score)
    return rows
