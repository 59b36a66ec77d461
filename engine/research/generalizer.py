"""Trains the generalizer: `python -m research.generalizer OUTPUT EXAMPLES... [--start ADAPTER]`."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import regex
from safetensors.torch import load_file
from torch import Tensor

from ownhand.models.network import Adapter
from ownhand.models.t5 import T5, UNKNOWN
from ownhand.privacy.generalizer import NOTHING, slot_token, source_tokens, sources
from ownhand.privacy.slots import Slot, slots_of
from ownhand.privacy.stand_ins import Slots
from ownhand.privacy.tags import Tag, joined, trimmed
from ownhand.text.edits import Edit, apply_edits
from research.fitting import batched, fit, new_adapter, trainable
from research.posts import MarkedPost, read_posts

Example = tuple[list[int], list[list[int]]]
"""A source, and a row for each of its slots."""
_FIXED_LAYERS = tuple(f"encoder.block.{number}." for number in range(14))


def wanted(post: MarkedPost, slot: Slot) -> str | None:
    """The slot with the labels' stand-ins in it. None if they change words outside it."""
    marks = [mark for mark in post.marks if mark.span.overlaps(slot.tag.span)]
    start, end = min(slot.span.start, marks[0].span.start), max(slot.span.end, marks[-1].span.end)
    edits = [Edit(mark.span, mark.stand_in or "", "", "") for mark in marks]
    new = apply_edits(post.text[start:end], [edit.shifted(-start) for edit in edits])
    head, tail = post.text[start : slot.span.start], post.text[slot.span.end : end]
    for outside, strip in ((head.strip(), str.removeprefix), (tail.strip(), str.removesuffix)):
        if regex.search(r"\w", outside) and strip(new.strip(), outside) == new.strip():
            return None
        new = strip(new.strip(), outside)
    if slot.core != slot.tag.span:
        new = regex.sub(r"[*_`~[\]]|</?\w+>|\(http\S*\)", "", new)
    return " ".join(new.split())


def slots_in(post: MarkedPost) -> Slots:
    removed = [mark.span for mark in post.marks if mark.label == "id"]
    cores = ((trimmed(post.text, m.span, m.label), m.label) for m in post.marks if m.label != "id")
    tags = joined(post.text, [Tag(core, label) for core, label in cores if core])
    return Slots(post.text, slots_of(post.text, tags, removed), removed)


def examples(network: T5, post: MarkedPost) -> Iterator[Example]:
    """Without the stand-ins that the engine would refuse, such as a role that was guessed."""
    slots = slots_in(post)
    for source in sources(slots):
        rows = []
        for place, number in enumerate(source.slots):
            words = wanted(post, slots.slots[number])
            if words is not None and slots.allows(number, words):
                tokens = network.tokenizer.encode(words or NOTHING).ids
                rows += [[slot_token(network, place), *tokens]] * (UNKNOWN not in tokens)
        if len(rows) > 0.7 * len(source.slots):
            yield source_tokens(network, source), rows


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("output", type=Path)
    parser.add_argument("examples", type=Path, nargs="+")
    parser.add_argument("--start", type=Path)
    parser.add_argument("--most", type=int, default=10**6, help="posts to read of each file")
    parser.add_argument("--rate", type=float, default=1.5e-3)
    options, random = parser.parse_args(), Random(0)
    network, found = trainable(T5, "writer"), list[Example]()
    for file in options.examples:
        posts = (post for post in read_posts(file) if not post.is_for_tuning)
        own = [example for post in posts for example in examples(network, post)]
        found += random.sample(own, min(len(own), options.most))

    def loss_of(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        most = max(len(rows) for _, rows in batch)
        targets = [rows + [[]] * (most - len(rows)) for _, rows in batch]
        losses = network.losses([source for source, _ in batch], targets, adapter)
        return losses[..., 1:].sum() / sum(len(row) - 1 for _, rows in batch for row in rows)

    layers = [name for name in network.shapes if not name.startswith(("lm_head", *_FIXED_LAYERS))]
    start = load_file(options.start) if options.start else new_adapter(network, layers, 8)
    batches = batched(found, lambda one: len(one[0]), 550, random)
    fit(network, start, batches, loss_of, options.rate, options.output)


if __name__ == "__main__":
    main()
