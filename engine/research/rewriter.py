"""Trains the rewriter: `python -m research.rewriter OUTPUT CORPORA`.

Some examples are its own steered wordings: those labelled the same, and beside them a `rejected`
one, which it learns to find less likely (SimPO, Meng et al. 2024).
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.network import Adapter
from ownhand.models.t5 import T5, UNKNOWN
from ownhand.revise.pieces import PLACEHOLDER, STRAIGHT
from ownhand.revise.rewriter import VOICES
from research.fitting import Task, arguments, fit, new_adapter, trainable
from research.posts import EXAMPLES, is_for_tuning, rows_of

_VERBATIM = re.compile(r'<[A-Z]+>|u/USER|@USER|\[removed\]|(?<=")(?!Z\d)\w[^"]+[^\s"](?=")')
_NAME = re.compile(r"(?<=\w )[A-Z][\w-]{2,}")
_NAMES_HIDDEN = 0.15
_SOURCE_ODDS = {"original": 30, "plain": 1, "careful": 2, "casual": 1}
"""Most of what the rewriter will read is a person's own writing."""
_ROWS = 3
_SHARPNESS, _MARGIN, _PREFERENCE_WEIGHT = 4.0, 1.0, 0.5


@dataclass(frozen=True)
class Example:
    source: list[int]
    targets: list[list[int]]
    """Some may be empty."""
    rejects_last: bool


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


def examples(row: dict[str, Any], network: T5, random: Random) -> Iterator[Example]:
    """From one voice to the others. None if the tokenizer lacks a character."""
    texts, source = {voice: row[voice] for voice in row if voice in VOICES}, "original"
    if texts.keys() == _SOURCE_ODDS.keys():
        texts = with_placeholders(texts, random)
        (source,) = random.choices([*_SOURCE_ODDS], [*_SOURCE_ODDS.values()])
    tokens = network.tokenizer.encode(texts.pop(source)).ids
    good, rejected = (
        [[VOICES[voice], *network.tokenizer.encode(text).ids] for voice, text in own.items()]
        for own in (texts, row.get("rejected", {}))
    )
    if not any(UNKNOWN in ids for ids in (tokens, *good)):
        rows = [*good, *[[]] * (_ROWS - len(good) - len(rejected)), *rejected]
        yield Example(tokens, rows, bool(rejected))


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
    parser = arguments(passes=3, tokens=1800, rate=1e-3, rank=18)
    parser.add_argument("corpora", type=Path)
    options, network = parser.parse_args(), trainable(T5, "writer")
    files = [
        *sorted(EXAMPLES.glob("*rewordings.jsonl")),
        options.corpora / "rewordings-real.jsonl.gz",
    ]
    rows = [row for file in files for row in rows_of(file)]

    def one_pass(is_held_out: bool, random: Random) -> list[Example]:
        own = (row for row in rows if is_for_tuning(row["original"]) == is_held_out)
        return [one for row in own for one in examples(row, network, random)]

    layers = [layer for layer in network.shapes if layer != "lm_head"]
    task = Task(one_pass, lambda one: len(one.source), partial(loss, network))
    fit(network, task, new_adapter(network, layers, options.rank), options)


if __name__ == "__main__":
    main()
