"""Trains the generalizer: `python -m research.generalizer OUTPUT CORPORA EXAMPLES...`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import regex
from torch import Tensor

from ownhand.models.network import Adapter
from ownhand.models.t5 import T5, UNKNOWN
from ownhand.privacy.generalizer import NOTHING, slot_token, source_tokens, sources
from ownhand.privacy.slots import Slot, slots_of
from ownhand.privacy.stand_ins import Slots
from ownhand.privacy.tags import Tag, joined, trimmed
from ownhand.text.edits import Edit, apply_edits
from research.fitting import Task, arguments, fit, new_adapter, trainable
from research.posts import MarkedPost, read_posts

Example = tuple[list[int], list[list[int]]]
"""A source, and a row for each of its slots."""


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
    parser = arguments(passes=3, tokens=4000, rate=1.5e-3, rank=16)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("examples", type=Path, nargs="+", help="a later file's labels win")
    options, network = parser.parse_args(), trainable(T5, "writer")
    every = (post for file in options.examples for post in read_posts(file, options.corpora))
    posts = {post.text: post for post in every}.values()
    found = [(post.is_for_tuning, one) for post in posts for one in examples(network, post)]

    def one_pass(is_held_out: bool, _: Random) -> list[Example]:
        return [one for is_for_tuning, one in found if is_for_tuning == is_held_out]

    def loss(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        most = max(len(rows) for _, rows in batch)
        targets = [rows + [[]] * (most - len(rows)) for _, rows in batch]
        losses = network.losses([source for source, _ in batch], targets, adapter)
        return losses[..., 1:].sum() / sum(len(row) - 1 for _, rows in batch for row in rows)

    layers = [name for name in network.shapes if name != "lm_head"]
    task = Task(one_pass, lambda one: len(one[0]), loss)
    fit(network, task, new_adapter(network, layers, options.rank), options)


if __name__ == "__main__":
    main()
