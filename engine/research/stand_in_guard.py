"""Trains the guard of stand-ins: `python -m research.stand_in_guard OUTPUT CORPORA EXAMPLES...`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.deberta import Deberta
from ownhand.models.network import Adapter
from ownhand.privacy.stand_in_guard import Reading, logits, reading
from research.fitting import Task, arguments, fit, trainable, with_head
from research.generalizer import slots_in, wanted
from research.posts import MarkedPost, read_posts

Example = tuple[Reading, bool]


def examples(post: MarkedPost, random: Random) -> Iterator[Example]:
    """For each slot, up to two of the generalizer's own candidates of each label."""
    slots = slots_in(post)
    best = [wanted(post, slot) or "" for slot in slots.slots]
    for number, slot in enumerate(slots.slots):
        marks = [mark for mark in post.marks if mark.span.overlaps(slot.span)]
        if len(marks) != 1 or marks[0].span != slot.span:
            continue
        right = [*dict.fromkeys(slots.dressed(number, w) for w in (best[number], *marks[0].right))]
        # One that the engine would dress otherwise may have been refused for its case alone.
        wrong = [words for words in marks[0].wrong if slots.dressed(number, words) == words]
        for is_sound, own in ((True, right), (False, [w for w in wrong if w not in right])):
            for words in random.sample(own, min(len(own), 2 if wrong else 1)):
                yield reading(slots, number, words, best), is_sound


def main() -> None:
    parser = arguments(passes=3, tokens=12000, rate=8e-4, rank=24)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("examples", type=Path, nargs="+")
    options, network = parser.parse_args(), trainable(Deberta, "entailment")
    posts = [post for file in options.examples for post in read_posts(file, options.corpora)]

    def one_pass(is_held_out: bool, random: Random) -> list[Example]:
        own = (post for post in posts if post.is_for_tuning == is_held_out)
        return [one for post in own for one in examples(post, random)]

    def loss(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        scores = logits(network, adapter, [one for one, _ in batch])
        labels = torch.tensor([float(is_sound) for _, is_sound in batch], device=scores.device)
        return functional.binary_cross_entropy_with_logits(scores, labels)

    task = Task(one_pass, lambda one: len(one[0].original), loss)
    fit(network, task, with_head(network, 1, options.rank), options)


if __name__ == "__main__":
    main()
