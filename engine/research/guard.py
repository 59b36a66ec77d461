"""Trains the guard: `python -m research.guard OUTPUT EXAMPLES...`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from ownhand.models.catalogue import lookup, require
from ownhand.models.deberta import Deberta
from ownhand.models.network import Adapter
from ownhand.revise.guard.judgement import LABELS
from ownhand.revise.guard.judging import tokens
from research.fitting import Task, arguments, fit, trainable, with_head
from research.posts import EXAMPLES, is_for_tuning, rows_of

Example = tuple[list[int], int]
"""Tokens, and their label."""
_FROM_ENTAILMENT = [[0, 0.3, 0], [0, 0.2, 0], [0, 0.1, 0.1], [0.15, 0, 0.15]]
"""For each label, its first share of the logits of contradiction, entailment and neutral."""


@dataclass(frozen=True)
class Judged:
    source: str
    wording: str
    label: str
    round: int

    @property
    def is_held_out(self) -> bool:
        return is_for_tuning(self.source)


def read_judged(file: Path = EXAMPLES / "judged.jsonl") -> list[Judged]:
    return [
        Judged(row["source"], wording, label, row["round"])
        for row in rows_of(file)
        for label in LABELS
        for wording in row.get(label, ())
    ]


def first_adapter(network: Deberta, rank: int) -> dict[str, Tensor]:
    """Its head begins as the entailment model's own."""
    with safe_open(require(lookup("entailment")) / "model.safetensors", "pt") as file:
        head = torch.tensor(_FROM_ENTAILMENT) @ file.get_tensor("classifier.weight")
    return with_head(network, len(LABELS), rank) | {"head.weight": head}


def main() -> None:
    parser = arguments(passes=3, tokens=4000, rate=6e-4, rank=32)
    parser.add_argument("examples", type=Path, nargs="+")
    options, network = parser.parse_args(), trainable(Deberta, "entailment")
    found = [
        (one.is_held_out, (tokens(network, one.source, one.wording), LABELS.index(one.label)))
        for file in options.examples
        for one in read_judged(file)
    ]

    def one_pass(is_held_out: bool, _: Random) -> list[Example]:
        return [one for is_for_tuning, one in found if is_for_tuning == is_held_out]

    def loss(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        logits = network.classify([row for row, _ in batch], adapter)
        labels = torch.tensor([label for _, label in batch], device=network.device)
        return functional.cross_entropy(logits, labels)

    task = Task(one_pass, lambda one: len(one[0]), loss)
    fit(network, task, first_adapter(network, options.rank), options)


if __name__ == "__main__":
    main()
