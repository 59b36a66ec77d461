"""Writes several rows for each source with T5. Rows share their work until their tokens part."""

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
    memory, past = network.encode(sources, adapter), Past(longest)
    live = [row for group in rows for row in group]
    for step in range(longest):
        checkpoint(step / longest)
        if not (live := [row for row in live if not row.is_finished]):
            break
        tokens, layout, shared = _distinct(live, len(sources), count, network.device)
        scores = network.decode(tokens, layout, memory, adapter, past).log_softmax(-1)[shared]
        chosen = list(choose(live, scores))
        taken = scores[range(len(live)), chosen].tolist()
        for row, token, score in zip(live, chosen, taken, strict=True):
            row.tokens.append(token)
            row.log_probabilities.append(score)
    return rows


def _distinct(
    live: Sequence[Row], sources: int, count: int, device: torch.device
) -> tuple[list[int], Layout, list[int]]:
    """The last token of each distinct row, their layout, and which of them each row is."""
    numbers: dict[tuple[int, ...], int] = {}
    shared = [numbers.setdefault((row.source, START, *row.tokens), len(numbers)) for row in live]
    cells, places = [0] * (sources * count), [0] * len(numbers)
    for row, number in zip(live, shared, strict=True):
        places[number] = row.source * count + row.number
        cells[places[number]] = number
    grid = torch.tensor(cells, device=device).view(sources, count, 1)
    layout = Layout(grid, torch.tensor(places, device=device), torch.ones_like(grid).bool())
    return [key[-1] for key in numbers], layout, shared
