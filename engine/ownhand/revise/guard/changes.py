"""Judges single changes of a sentence, several to a row, by an adapter on the entailment model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from ownhand.models.deberta import FIRST, SEPARATOR, Deberta
from ownhand.models.memo import Memo
from ownhand.models.network import Adapter
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.changes import is_apart
from ownhand.revise.guard.judgement import Judgement
from ownhand.text.edits import Edit

Group = tuple[str, tuple[Edit, ...]]
"""A source, and changes that are read together, in their order."""

_MOST_TOGETHER, _ROOM = 4, 8
"""Changes, and the characters between two."""
_ROWS_A_BATCH = 16


@dataclass(frozen=True)
class ChangeGuard:
    network: Deberta
    adapter: Adapter

    @torch.inference_mode()
    def judge(
        self, source: str, changes: Iterable[Edit], checkpoint: Checkpoint = unwatched
    ) -> dict[Edit, Judgement]:
        def classify(some: Sequence[Group]) -> list[list[list[float]]]:
            chances = self.logits(some).softmax(-1).split([len(own) for _, own in some])
            return [own.tolist() for own in chances]

        groups = grouped(source, changes)
        memo = Memo[Group, list[list[float]]](self.network.batch_scale)
        answers = memo.ask(groups, classify, _ROWS_A_BATCH, checkpoint)
        return {
            change: Judgement(*chances[1:])
            for (_, own), answer in zip(groups, answers, strict=True)
            for change, chances in zip(own, answer, strict=True)
        }

    def logits(self, groups: Sequence[Group]) -> Tensor:
        """Of each change, at the bracket that opens it."""
        rows, places, start = [], [], 0
        for row, brackets in (self._marked(*group) for group in groups):
            rows.append(row)
            places += [start + at for at in brackets]
            start += len(row)
        return self.network.tag(rows, self.adapter)[places]

    def _marked(self, source: str, changes: Sequence[Edit]) -> tuple[list[int], list[int]]:
        """The changed sentence and then the source, each with the changes in square brackets."""

        def ids(text: str) -> list[int]:
            return list(self.network.tokenizer.encode(text.strip(), add_special_tokens=False).ids)

        new, old, brackets, end = [FIRST], list[int](), [], 0
        for change in changes:
            between, end = ids(source[end : change.span.start]), change.span.end
            brackets.append(len(new) + len(between))
            new += [*between, *ids("["), *ids(change.replacement), *ids("]")]
            old += [*between, *ids("["), *ids(change.span.of(source)), *ids("]")]
        rest = [*ids(source[end:]), SEPARATOR]
        return [*new, *rest, *old, *rest], brackets


def grouped(source: str, changes: Iterable[Edit]) -> list[Group]:
    """Each change joins the first group in which it stands well apart from the others."""
    groups: list[list[Edit]] = []
    for change in changes:
        free = (g for g in groups if len(g) < _MOST_TOGETHER and is_apart(change, g, _ROOM))
        if (group := next(free, None)) is None:
            groups.append(group := [])
        group.append(change)
    return [(source, tuple(sorted(group, key=lambda edit: edit.span))) for group in groups]
