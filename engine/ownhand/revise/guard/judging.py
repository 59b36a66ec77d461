"""Judges wordings: the exact checks first, and then an adapter on the entailment model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import torch

from ownhand.models.deberta import FIRST, SEPARATOR, Deberta
from ownhand.models.memo import Memo
from ownhand.models.network import Adapter
from ownhand.progress import Checkpoint, unwatched
from ownhand.revise.guard.facts import objection
from ownhand.revise.guard.judgement import REFUSED, Judgement

Pair: TypeAlias = tuple[str, str]
"""A source, and a wording of it."""

_PAIRS_A_BATCH = 16


@dataclass(frozen=True)
class Guard:
    network: Deberta
    adapter: Adapter

    def judge(self, pairs: Sequence[Pair], checkpoint: Checkpoint = unwatched) -> list[Judgement]:
        asked = sorted((pair for pair in pairs if not objection(*pair)), key=lambda p: len(p[0]))
        memo = Memo[Pair, Judgement](self.network.batch_scale)
        answers = memo.ask(asked, self.classify, _PAIRS_A_BATCH, checkpoint)
        found = dict(zip(asked, answers, strict=True))
        return [found.get(pair, REFUSED) for pair in pairs]

    @torch.inference_mode()
    def classify(self, pairs: Sequence[Pair]) -> list[Judgement]:
        logits = self.network.classify([tokens(self.network, *p) for p in pairs], self.adapter)
        return [Judgement(*chances[1:]) for chances in logits.softmax(-1).tolist()]


def tokens(network: Deberta, source: str, wording: str) -> list[int]:
    """The wording is the premise, since the rewriter drops more often than it adds."""
    old, new = (
        network.tokenizer.encode(t, add_special_tokens=False).ids for t in (source, wording)
    )
    return [FIRST, *new, SEPARATOR, *old, SEPARATOR]
