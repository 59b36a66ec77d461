"""The guard has the last word on the whole text; halving finds the edits that it objects to."""

from ownhand.revise.guard.exact import ExactGuard
from ownhand.text.edits import Edit, Span, apply_edits

_EDITS_A_PART = 64


def allowed(guard: ExactGuard, text: str, edits: list[Edit]) -> list[Edit]:
    if len(edits) > _EDITS_A_PART:
        if guard.objection(text, apply_edits(text, edits)) is None:
            return edits
        # Each halving reads all of its text, so most of them are done on a few lines.
        edits = _by_parts(guard, text, edits)
    return _halving(guard, text, [], edits)


def _by_parts(guard: ExactGuard, text: str, edits: list[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for first in range(0, len(edits), _EDITS_A_PART):
        some = edits[first : first + _EDITS_A_PART]
        start = text.rfind("\n", 0, min(edit.span.start for edit in some)) + 1
        end = text.find("\n", max(edit.span.end for edit in some))
        lines = Span(start, len(text) if end < 0 else end).of(text)
        own = _halving(guard, lines, [], [edit.shifted(-start) for edit in some])
        kept += [edit.shifted(start) for edit in own]
    return kept


def _halving(guard: ExactGuard, text: str, kept: list[Edit], edits: list[Edit]) -> list[Edit]:
    if not edits or guard.objection(text, apply_edits(text, kept + edits)) is None:
        return kept + edits
    if len(edits) == 1:
        return kept
    half = len(edits) // 2
    kept = _halving(guard, text, kept, edits[:half])
    return _halving(guard, text, kept, edits[half:])
