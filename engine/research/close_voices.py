"""Teaches the rewriter its close voices: `python -m research.close_voices ADAPTER OUTPUT`.

Some examples are the rewriter's own steered wordings: those labelled the same, and beside them a
`rejected` one, which it learns to find less likely (SimPO, Meng et al. 2024).
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from ownhand.models.network import Adapter
from ownhand.models.t5 import T5
from ownhand.revise.rewriter import VOICES
from research.fitting import batched, fit, trainable
from research.rewriter import EXAMPLES

_ROWS, _SOURCE_TOKENS_A_BATCH = 3, 220
_SHARPNESS, _MARGIN, _PREFERENCE_WEIGHT = 4.0, 1.0, 0.5


@dataclass(frozen=True)
class Example:
    source: list[int]
    targets: list[list[int]]
    """Some may be empty."""
    rejects_last: bool


def example(row: dict[str, Any], network: T5) -> Example:
    def targets(texts: dict[str, str]) -> list[list[int]]:
        voices = (voice for voice in texts if voice in VOICES and voice != "original")
        return [[VOICES[voice], *network.tokenizer.encode(texts[voice]).ids] for voice in voices]

    good, rejected = targets(row), targets(row.get("rejected", {}))
    rows = [*good, *[[]] * (_ROWS - len(good) - len(rejected)), *rejected]
    return Example(network.tokenizer.encode(row["original"]).ids, rows, bool(rejected))


def loss(network: T5, batch: Sequence[Example], adapter: Adapter) -> Tensor:
    sources, targets = [one.source for one in batch], [one.targets for one in batch]
    # The voice's token is given, and not predicted.
    sums = network.losses(sources, targets, adapter)[..., 1:].sum(2)
    sizes = sums.new_tensor([[len(row[1:]) for row in own] for own in targets])
    rejects = sums.new_tensor([one.rejects_last for one in batch])
    is_good = torch.ones_like(sums)
    is_good[:, -1] -= rejects
    means = sums / sizes.clamp(min=1)
    preference = functional.softplus(_MARGIN + _SHARPNESS * (means[:, 0] - means[:, -1]))
    likelihood = (sums * is_good).sum() / (sizes * is_good).sum()
    return likelihood + _PREFERENCE_WEIGHT * (preference * rejects).mean()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.close_voices")
    for name in ("adapter", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--skip", type=int, default=0, help="examples that it has read before")
    options, network = parser.parse_args(), trainable(T5, "writer")
    lines = (EXAMPLES / "close-rewordings.jsonl").read_bytes().splitlines()[options.skip :]
    examples = [example(json.loads(line), network) for line in lines]
    batches = batched(examples, lambda one: len(one.source), _SOURCE_TOKENS_A_BATCH, Random(0))
    start = load_file(options.adapter)
    fit(network, start, batches, partial(loss, network), options.rate, options.output)


if __name__ == "__main__":
    main()
