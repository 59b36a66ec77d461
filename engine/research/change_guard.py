"""Trains the guard of single changes: `python -m research.change_guard OUTPUT EXAMPLES...`."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.deberta import Deberta
from ownhand.models.network import Adapter, read_adapter
from ownhand.revise.guard.changes import ChangeGuard, Group, grouped
from ownhand.revise.guard.judgement import LABELS
from ownhand.text.edits import Edit, Span
from ownhand_resources import ROOT
from research.fitting import Task, arguments, fit, trainable
from research.posts import is_for_tuning, rows_of

Example = tuple[Group, list[int]]
"""With the label of each change."""
_CHARACTERS_A_TOKEN, _TOKENS_A_CHANGE = 4, 5


def read_changes(file: Path) -> dict[str, dict[Edit, int]]:
    """The label of each change of each source."""
    return {
        row["source"]: {
            Edit(Span(start, end), new, "", ""): number
            for number, label in enumerate(LABELS)
            for start, end, new in row.get(label, ())
        }
        for row in rows_of(file)
    }


def main() -> None:
    parser = arguments(passes=3, tokens=1000, rate=8e-4, rank=32)
    parser.add_argument("examples", type=Path, nargs="+")
    options, network = parser.parse_args(), trainable(Deberta, "entailment")
    found = [one for file in options.examples for one in read_changes(file).items()]

    def one_pass(is_held_out: bool, random: Random) -> list[Example]:
        """A change has other neighbours in each."""
        return [
            (group, [labels[change] for change in group[1]])
            for source, labels in found
            if is_for_tuning(source) == is_held_out
            for group in grouped(source, random.sample([*labels], len(labels)))
        ]

    def length(one: Example) -> int:
        (source, changes), _ = one
        return 2 * len(source) // _CHARACTERS_A_TOKEN + _TOKENS_A_CHANGE * len(changes)

    def loss(batch: Sequence[Example], adapter: Adapter) -> Tensor:
        logits = ChangeGuard(network, adapter).logits([group for group, _ in batch])
        labels = [label for _, own in batch for label in own]
        return functional.cross_entropy(logits, torch.tensor(labels, device=network.device))

    # It begins as the guard of whole wordings, with an empty head.
    first = dict(read_adapter(ROOT / "adapters" / "guard.safetensors"))
    first["head.weight"] = torch.zeros_like(first["head.weight"])
    fit(network, Task(one_pass, length, loss), first, options)


if __name__ == "__main__":
    main()
