"""Keeps the latest post's stand-ins, for another run after an edit that touched no detail."""

from collections.abc import Hashable, Iterator

from ownhand.privacy import arithmetic
from ownhand.privacy.generalizer import Generalizer
from ownhand.privacy.stand_ins import Slots
from ownhand.progress import Checkpoint
from ownhand.text.edits import enclosing, overlapping
from ownhand.text.sentences import sentences


class LastStandIns:
    """In memory only, since it holds the user's sentences."""

    def __init__(self) -> None:
        self._known: dict[Hashable, str | None] = {}

    def stand_ins(
        self, slots: Slots, generalizer: Generalizer, checkpoint: Checkpoint
    ) -> list[str | None]:
        """All or none are kept, since they were chosen to suit each other."""
        keys = [*_keys(slots)]
        found = [self._known[key] for key in keys if key in self._known]
        # An edit elsewhere may have taken away the role that a stand-in names.
        if len(found) < len(keys) or any(w and not slots.allows(n, w) for n, w in enumerate(found)):
            found = generalizer.stand_ins(slots, checkpoint)
        self._known = dict(zip(keys, found, strict=True))
        return found


def _keys(slots: Slots) -> Iterator[Hashable]:
    """Each detail's sentence, its place there, and what was worked out about it."""
    every = sentences(slots.text)
    for slot, amounts in zip(slots.slots, slots.amounts, strict=True):
        around, tag = enclosing([slot.span, *overlapping(every, slot.span)]), slot.tag
        place = slot.span.shifted(-around.start)
        yield around.of(slots.blotted), place, tag.label, tag.is_sure, arithmetic.hint(amounts)
