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
    memory, past = network.encode(sources, adapter), Past(len(live) * longest, network.device)
    beginnings: dict[tuple[int, ...], int] = {}
    for step in range(longest):
        checkpoint(step / longest)
        if not (live := [row for row in live if not row.is_finished]):
            break
        last, beginnings = beginnings, {}
        keys = [(row.source, START, *row.tokens) for row in live]
        shared = [beginnings.setdefault(key, len(beginnings)) for key in keys]
        past.extend([last.get(key[:-1], 0) for key in beginnings])
        # Sources at either end whose rows have all ended are left out.
        first, end = live[0].source, live[-1].source + 1
        sizes = Counter(key[0] for key in beginnings)
        layout = Layout.of([[sizes[source]] for source in range(first, end)], network.device)
        tokens = [key[-1] for key in beginnings]
        logits = network.decode(tokens, layout, memory.of(slice(first, end)), adapter, past)
        scores = logits.log_softmax(-1)[shared]
        chosen = list(choose(live, scores))
        taken = scores[range(len(live)), chosen].tolist()
        for row, token, score in zip(live, chosen, taken, strict=True):
            row.tokens.append(token)
            row.log_probabilities.append(score)
    return rows
