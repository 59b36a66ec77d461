"""The sentences of a post that the model reworded, each beside what it became."""

from collections.abc import Sequence

import regex

from benchmarks.rewriter.records import Record
from benchmarks.rewriter.views import evened
from ownhand.revise.candidate import REWORDING
from ownhand.revise.pieces import cut
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.sentences import sentences

_CONTRACTIONS = (
    (r"\bcan ?not\b", "cant"),
    (r"\bwill not\b", "wont"),
    (r" not\b", "nt"),
    (r" (?:is|has)\b", "s"),
    (r" (?:would|had)\b", "d"),
    (r" (?:a(m|re)|ha(ve)|wi(ll))\b", r"\1\2\3"),
)


def is_reworded(old: str, new: str) -> bool:
    """A change of case, punctuation or contraction is no rewording, and would dilute a sample."""
    return _letters(old) != _letters(new)


def reworded_sentences(record: Record) -> list[tuple[str, str]]:
    """Sentences that one edit runs across stay together."""
    text = record.original
    edits = _edits(record)
    starts = [sentence.start for sentence in sentences(text)][1:]
    cuts = [0, *(at for at in starts if not any(_joins(edit, text, at) for edit in edits))]
    pairs = []
    for start, end in zip(cuts, [*cuts[1:], len(text) + 1], strict=True):
        own = [edit.shifted(-start) for edit in edits if start <= edit.span.start < end]
        if _rewordings(text[start:end], own):
            pairs.append((text[start:end].strip(), apply_edits(text[start:end], own).strip()))
    return pairs


def share_reworded(records: Sequence[Record]) -> float:
    """Of the words, those that stand in a reworded sentence."""
    changed = sum(len(old.split()) for r in records for old, _ in reworded_sentences(r))
    return changed / sum(len(record.original.split()) for record in records)


def pieces_reworded(record: Record) -> list[bool]:
    spans = _rewordings(record.original, _edits(record))
    return [any(map(piece.span.overlaps, spans)) for piece in cut(record.original)]


def _edits(record: Record) -> list[Edit]:
    return [Edit(Span(**e["span"]), e["replacement"], e["kind"], "") for e in record.edits]


def _rewordings(text: str, edits: Sequence[Edit]) -> list[Span]:
    by_model = (edit for edit in edits if edit.kind == REWORDING)
    return [edit.span for edit in by_model if is_reworded(edit.span.of(text), edit.replacement)]


def _joins(edit: Edit, text: str, start: int) -> bool:
    """Whether `edit` ties the sentence at `start` to the one before it."""
    if edit.span.end <= start and (edit.span.of(text) + edit.replacement).isspace():
        return False
    is_open = edit.replacement.rstrip().endswith((*",;-–—",))
    reaches = start <= edit.span.end or (is_open and text[edit.span.end : start].isspace())
    return edit.span.start < start and reaches


def _letters(text: str) -> str:
    text = evened(text).lower()
    for pattern, short in _CONTRACTIONS:
        text = regex.sub(pattern, short, text)
    return regex.sub(r"[\W_]", "", text)
