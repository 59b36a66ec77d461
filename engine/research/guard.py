"""Trains the guard: `python -m research.guard OUTPUT [--start ADAPTER] [--rounds N...]`."""

import argparse
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from ownhand.models.catalogue import lookup, require
from ownhand.models.deberta import Deberta
from ownhand.models.network import Adapter
from ownhand.revise.guard.facts import objection
from ownhand.revise.guard.judgement import LABELS
from ownhand.revise.guard.judging import tokens
from research.fitting import batched, fit, trainable, with_head
from research.rewriter import EXAMPLES

_RANK, _FIRST_LAYER, _TOKENS_A_BATCH = 16, 3, 800
_HELD_OUT = 10
"""One source in so many."""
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
        return not zlib.crc32(self.source.encode()) % _HELD_OUT


def read_judged() -> list[Judged]:
    return [
        Judged(row["source"], wording, label, row["round"])
        for row in map(json.loads, (EXAMPLES / "judged.jsonl").read_bytes().splitlines())
        for label in LABELS
        for wording in row.get(label, ())
    ]


def first_adapter(network: Deberta) -> dict[str, Tensor]:
    """Its head begins as the entailment model's own."""
    with safe_open(require(lookup("entailment")) / "model.safetensors", "pt") as file:
        head = torch.tensor(_FROM_ENTAILMENT) @ file.get_tensor("classifier.weight")
    return with_head(network, len(LABELS), _RANK, _FIRST_LAYER) | {"head.weight": head}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.guard")
    parser.add_argument("output", type=Path)
    parser.add_argument("--start", type=Path)
    parser.add_argument("--rounds", type=int, nargs="+", help="of labelling; by default all")
    parser.add_argument("--rate", type=float, default=8e-4)
    options, network = parser.parse_args(), trainable(Deberta, "entailment")
    # The model never sees what an exact check refuses.
    examples = [
        (tokens(network, one.source, one.wording), LABELS.index(one.label))
        for one in read_judged()
        if not (one.is_held_out or objection(one.source, one.wording))
        and (not options.rounds or one.round in options.rounds)
    ]

    def loss_of(batch: Sequence[tuple[list[int], int]], adapter: Adapter) -> Tensor:
        logits = network.classify([row for row, _ in batch], adapter)
        labels = torch.tensor([label for _, label in batch], device=network.device)
        return functional.cross_entropy(logits, labels)

    start = load_file(options.start) if options.start else first_adapter(network)
    batches = batched(examples, lambda one: len(one[0]), _TOKENS_A_BATCH, Random(0))
    fit(network, start, batches, loss_of, options.rate, options.output)


if __name__ == "__main__":
    main()
