"""Teaches a trained rewriter its close voices: `python -m research.close_voices ADAPTER OUTPUT`.

A small adapter is trained on top of the frozen one, and the two are written as one. Some examples
also have a wording of the rewriter's own that was labelled the same, which keeps its other voices.
"""

import argparse
import json
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ownhand.models.network import Adapter
from ownhand.models.t5 import T5
from ownhand.revise.rewriter import VOICES
from research.fitting import batched, fit, new_adapter, trainable
from research.rewriter import EXAMPLES, Example, loss

_RANK, _TARGETS, _SOURCE_TOKENS_A_BATCH = 2, 3, 180


def example(row: dict[str, str], network: T5) -> Example:
    tokens = {voice: network.tokenizer.encode(text).ids for voice, text in row.items()}
    source = tokens.pop("original")
    targets = [[VOICES[voice], *ids] for voice, ids in tokens.items()]
    return Example(source, [*targets, []][:_TARGETS])


def joined(first: Adapter, second: Adapter) -> dict[str, Tensor]:
    """One adapter that adds what both do."""
    return {
        name: torch.cat([weight, second[name].to(weight)], int(name.endswith(".up")))
        for name, weight in first.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.close_voices")
    for name in ("adapter", "output", "--start"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--share", type=float, default=1.0, help="of the examples to read")
    options, network = parser.parse_args(), trainable(T5, "writer")
    rows = map(json.loads, (EXAMPLES / "close-rewordings.jsonl").read_bytes().splitlines())
    examples = [example(row, network) for row in rows]
    batches = batched(examples, lambda one: len(one.source), _SOURCE_TOKENS_A_BATCH, Random(0))
    base = load_file(options.adapter)
    frozen = {name: weight.to(network.device, network.dtype) for name, weight in base.items()}
    layers = [name.removesuffix(".up") for name in base if name.endswith(".up")]
    fit(
        network,
        load_file(options.start) if options.start else new_adapter(network, layers, _RANK),
        batches[: round(options.share * len(batches))],
        lambda batch, added: loss(network, batch, joined(frozen, added)),
        options.rate,
        small := options.output.with_suffix(".added"),
    )
    save_file(joined(base, load_file(small)), options.output)


if __name__ == "__main__":
    main()
