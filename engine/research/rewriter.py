"""Trains the rewriter: `python -m research.rewriter CORPORA OUTPUT [--start ADAPTER]`."""

import argparse
import gzip
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from safetensors.torch import load_file
from torch import Tensor

from ownhand.models.network import Adapter
from ownhand.models.t5 import T5, UNKNOWN
from ownhand.revise.pieces import PLACEHOLDER, STRAIGHT
from ownhand.revise.rewriter import VOICES
from research.fitting import batched, fit, new_adapter, trainable

EXAMPLES = Path(__file__).parent / "examples"
_VERBATIM = re.compile(r'<[A-Z]+>|u/USER|@USER|\[removed\]|(?<=")\w[^"]+[^\s"](?=")')
_NAME = re.compile(r"(?<=\w )[A-Z][\w-]{2,}")
_NAMES_HIDDEN = 0.15
_SOURCE_ODDS = {"original": 30, "plain": 1, "careful": 2, "casual": 1}
"""Most of what the rewriter will read is a person's own writing."""
_RANK, _SOURCE_TOKENS_A_BATCH = 16, 300


@dataclass(frozen=True)
class Example:
    source: list[int]
    targets: list[list[int]]


def with_placeholders(texts: dict[str, str], random: Random) -> dict[str, str]:
    """For quotations, links and a few names, where every voice has them once."""
    texts = {voice: text.translate(STRAIGHT) for voice, text in texts.items()}
    found = _VERBATIM.findall(texts["original"])
    found += [name for name in _NAME.findall(texts["original"]) if random.random() < _NAMES_HIDDEN]
    shared = [part for part in found if all(text.count(part) == 1 for text in texts.values())]
    for number, part in enumerate(sorted(shared, key=texts["original"].index), 1):
        mark = PLACEHOLDER.format(number)
        texts = {voice: text.replace(part, mark) for voice, text in texts.items()}
    return texts


def example(row: dict[str, str], network: T5, random: Random) -> Example | None:
    """From one voice to the other three. None if the tokenizer lacks a character."""
    texts = with_placeholders({voice: row[voice] for voice in _SOURCE_ODDS}, random)
    tokens = {voice: network.tokenizer.encode(text).ids for voice, text in texts.items()}
    if any(UNKNOWN in ids for ids in tokens.values()):
        return None
    (source,) = random.choices([*_SOURCE_ODDS], [*_SOURCE_ODDS.values()])
    targets = [[VOICES[voice], *ids] for voice, ids in tokens.items() if voice != source]
    return Example(tokens[source], targets)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.rewriter")
    for name in ("corpora", "output", "--start"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rate", type=float, default=7e-4)
    options, random = parser.parse_args(), Random(0)
    network = trainable(T5, "writer")
    invented = (EXAMPLES / "rewordings.jsonl").read_bytes()
    real = gzip.decompress((options.corpora / "rewordings-real.jsonl.gz").read_bytes())
    rows = map(json.loads, [*invented.splitlines(), *real.splitlines()])
    examples = [one for row in rows if (one := example(row, network, random))]

    def loss_of(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        sources, targets = [one.source for one in batch], [one.targets for one in batch]
        # The voice's token is given, and not predicted.
        losses = network.losses(sources, targets, adapter)[..., 1:]
        return losses.sum() / sum(len(row) - 1 for own in targets for row in own)

    layers = [layer for layer in network.shapes if layer != "lm_head"]
    start = load_file(options.start) if options.start else new_adapter(network, layers, _RANK)
    batches = batched(examples, lambda one: len(one.source), _SOURCE_TOKENS_A_BATCH, random)
    fit(network, start, batches, loss_of, options.rate, options.output)


if __name__ == "__main__":
    main()
