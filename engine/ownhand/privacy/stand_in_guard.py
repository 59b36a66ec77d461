"""The trained guard of stand-ins: whether one is grammatical where it stands, and still true."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex
import torch
from torch import Tensor

from ownhand.models.deberta import FIRST, SEPARATOR, Deberta
from ownhand.models.memo import Memo
from ownhand.models.network import Adapter
from ownhand.privacy.leaks.clue import TAKEN
from ownhand.privacy.slots import edits_of
from ownhand.privacy.stand_ins import Slots
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.edits import Span, apply_edits
from ownhand.text.surrogates import without_surrogates

_BEFORE = regex.compile(r"(?r)(?:\S{1,30}\s{0,4}){0,8}")
_AFTER = regex.compile(r"(?:\s{0,4}\S{1,30}){0,6}")
_NEIGHBOURS, _READINGS_A_STEP = 6, 12


@dataclass(frozen=True)
class Reading:
    """The words around a slot, as they were and with the stand-ins."""

    original: str
    before: str
    stand_in: str
    after: str


def reading(slots: Slots, number: int, stand_in: str, others: Sequence[str]) -> Reading:
    """`others` has a stand-in for every slot."""
    text, slot = slots.blotted, slots.slots[number]
    before, after = _BEFORE.match(text, 0, slot.span.start), _AFTER.match(text, slot.span.end)
    assert before and after
    near = range(max(0, number - _NEIGHBOURS), min(len(others), number + _NEIGHBOURS + 1))
    words = (stand_in if n == number else others[n] for n in near)
    edits = edits_of(text, slots.slots[near.start : near.stop], words)
    own, shown = edits[number - near.start], Span(before.start(), after.end())
    edits = [edit for edit in edits if edit.span.overlaps(shown)]
    start, end = min(shown.start, edits[0].span.start), max(shown.end, edits[-1].span.end)

    def filled(part: Span) -> str:
        inside = (edit.shifted(-part.start) for edit in edits if edit.span.overlaps(part))
        return apply_edits(part.of(text), inside)

    head, tail = filled(Span(start, own.span.start)), filled(Span(own.span.end, end))
    parts = text[start:end], head, own.replacement, tail
    return Reading(*(regex.sub(f"{TAKEN}+", "[removed]", part) for part in parts))


def logits(network: Deberta, adapter: Adapter, readings: Sequence[Reading]) -> Tensor:
    """That each is sound: the mean over the stand-in's tokens and one on each side."""
    rows, places, offset = [], [], 0
    for one in readings:
        texts = [one.original, one.before + one.stand_in + one.after]
        old, new = network.tokenizer.encode_batch(
            [without_surrogates(text).replace("\n", "¶") for text in texts],
            add_special_tokens=False,
        )
        head = 2 + len(old.ids) + sum(end <= len(one.before) for _, end in new.offsets)
        tail = sum(start >= len(one.before + one.stand_in) for start, _ in new.offsets)
        rows.append([FIRST, *old.ids, SEPARATOR, *new.ids, SEPARATOR])
        places.append(slice(offset + head - 1, offset + len(rows[-1]) - tail))
        offset += len(rows[-1])
    scores = network.tag(rows, adapter)[:, 0]
    return torch.stack([scores[place].mean() for place in places])


class StandInGuard:
    def __init__(self, network: Deberta) -> None:
        self._network = network
        self._memo = Memo[Reading, float](network.batch_scale)

    def log_odds(
        self, readings: Sequence[Reading], checkpoint: Checkpoint = unwatched
    ) -> list[float]:
        """That each is sound."""
        return self._memo.ask(readings, self._judge, _READINGS_A_STEP, checkpoint)

    @torch.inference_mode()
    def _judge(self, readings: Sequence[Reading]) -> list[float]:
        return logits(self._network, self._network.adapter("stand-in-guard"), readings).tolist()
