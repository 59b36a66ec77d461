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
from research.fitting import batched, fit, new_adapter, trainable

VOICES = {"original": 926, "plain": 6080, "careful": 4727, "casual": 6995}
_EVEN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})
_VERBATIM = re.compile(r'<[A-Z]+>|u/USER|@USER|\[removed\]|(?<=")\w[^"]+[^\s"](?=")')
_NAME = re.compile(r"(?<=\w )[A-Z][\w-]{2,}")


@dataclass(frozen=True)
class Example:
    source: list[int]
    targets: list[list[int]]


def with_placeholders(texts: dict[str, str], random: Random) -> dict[str, str]:
    texts = {voice: text.translate(_EVEN) for voice, text in texts.items()}
    found = _VERBATIM.findall(texts["original"])
    found += [name for name in _NAME.findall(texts["original"]) if random.random() < 0.15]
    shared = [part for part in found if all(text.count(part) == 1 for text in texts.values())]
    for number, part in enumerate(sorted(shared, key=texts["original"].index), 1):
        texts = {voice: text.replace(part, f"Z{number}") for voice, text in texts.items()}
    return texts


def example(row: dict[str, str], network: T5, random: Random) -> Example | None:
    texts = with_placeholders({voice: row[voice] for voice in VOICES}, random)
    tokens = {voice: network.tokenizer.encode(text).ids for voice, text in texts.items()}
    if any(UNKNOWN in ids for ids in tokens.values()):
        return None
    # Most of what it will read is a person's own writing.
    (source,) = random.choices(list(VOICES), [30, 1, 2, 1])
    targets = [[VOICES[voice], *ids] for voice, ids in tokens.items() if voice != source]
    return Example(tokens[source], targets)


def main() -> None:
    parser = argparse.ArgumentParser()
    for name in ("corpora", "output", "--start"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rate", type=float, default=7e-4)
    options, random = parser.parse_args(), Random(0)
    network = trainable(T5, "writer")
    lines = (Path(__file__).parent / "examples/rewordings.jsonl").read_bytes().splitlines()
    lines += gzip.decompress(
        (options.corpora / "rewordings-real.jsonl.gz").read_bytes()
    ).splitlines()
    examples = [one for line in lines if (one := example(json.loads(line), network, random))]

    def loss_of(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        losses = network.losses(
            [one.source for one in batch], [one.targets for one in batch], adapter
        )
        return losses[..., 1:].sum() / sum(len(row) - 1 for one in batch for row in one.targets)

    layers = [layer for layer in network.shapes if layer != "lm_head"]
    start = load_file(options.start) if options.start else new_adapter(network, layers, 16)
    batches = batched(examples, lambda one: len(one.source), 300, random)
    print(len(examples), len(batches), flush=True)
    fit(network, start, batches, loss_of, options.rate, options.output)


if __name__ == "__main__":
    main()
