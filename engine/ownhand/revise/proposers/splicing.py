"""One more wording of each piece: the source with the best changes of all its wordings.

A whole wording brings some changes that lead toward the writer, and some that lead away.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

import regex

from ownhand.progress import Checkpoint
from ownhand.revise.aims import Aim
from ownhand.revise.candidate import Candidate
from ownhand.revise.explain import rewording_reason
from ownhand.revise.guard.judgement import APPLIED_TOWARD
from ownhand.revise.guard.judging import Guard
from ownhand.revise.pieces import STRAIGHT, Piece
from ownhand.revise.proposers.last_run import Pieces
from ownhand.style.word_rates import terms
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.language import everyday_words

_TOKEN = regex.compile(r"\s*(?:\w+(?:['’]\w+)*|[^\w\s]+)")
_DOUBTS = (APPLIED_TOWARD, 0.12, 0.3)
"""A splice is made of the wordings within each. The guard then judges it as a whole."""
_SHORTEST_GAP, _REACH = 2, 25
"""In tokens between two changes that count as two, and in characters of context."""
_LEAST_GAIN = 0.2


def spliced(
    pieces: Pieces, wordings: Sequence[Candidate], aim: Aim, guard: Guard, checkpoint: Checkpoint
) -> list[Candidate]:
    """Those that the guard is sure of."""
    by_site = defaultdict[int, list[Candidate]](list)
    for wording in wordings:
        by_site[wording.site].append(wording)
    made, pairs = [], []
    for site, own in by_site.items():
        (old,), piece = own[0].old, pieces[site][1]
        known = {old, *(wording.new for wording in own)}
        for most in _DOUBTS:
            new = splice(old, (w.new for w in own if w.judgement.doubt <= most), aim)
            if new not in known and piece.fits(read := _as_read(piece, new)):
                known.add(new)
                reason = rewording_reason(aim, old, new)
                edit = replace(own[0].edits[0], replacement=new, reason=reason)
                made.append(replace(own[0], edits=(edit,), new=new))
                pairs.append((piece.source, read))
    judged = zip(made, guard.judge(pairs, checkpoint), strict=True)
    found = (replace(one, judgement=judgement) for one, judgement in judged)
    return [candidate for candidate in found if candidate.is_sure]


def splice(old: str, wordings: Iterable[str], aim: Aim) -> str:
    def gain(edit: Edit) -> float:
        start = max(edit.span.start - _REACH, 0)
        around = old[start : edit.span.end + _REACH]
        return aim.usage.nearer(around, apply_edits(around, [edit.shifted(-start)]))

    gains = {edit: gain(edit) for wording in wordings for edit in _changes(old, wording)}
    taken: list[Edit] = []
    for edit in sorted(gains, key=gains.__getitem__, reverse=True):
        # Two changes with only one short word between them may not fit together.
        room = Span(edit.span.start - 3, edit.span.end + 3)
        if gains[edit] > _LEAST_GAIN and not any(room.touches(other.span) for other in taken):
            taken.append(edit)
    return apply_edits(old, taken)


def _changes(old: str, new: str) -> Iterator[Edit]:
    """If words have moved, the changes depend on each other, and are one."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    runs: list[list[int]] = []
    for action, *run in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if action != "equal" and runs and run[0] - runs[-1][1] < _SHORTEST_GAP:
            runs[-1][1::2] = run[1::2]
        elif action != "equal":
            runs.append(run)
    places = [*accumulate(map(len, before), initial=0)]
    edits = [Edit(Span(places[a], places[b]), "".join(after[c:d]), "", "") for a, b, c, d in runs]
    sides = [(_content(edit.span.of(old)), _content(edit.replacement)) for edit in edits]
    has_moved = any((gone - own) & come for gone, own in sides for _, come in sides)
    yield from [Edit(Span(0, len(old)), new, "", "")] if has_moved else edits


def _content(text: str) -> set[str]:
    return {term for term in terms(text) if term[0].isalnum()} - everyday_words()


def _as_read(piece: Piece, wording: str) -> str:
    """As the rewriter would have written it."""
    for mark, hidden in piece.hidden.items():
        wording = wording.replace(hidden, mark, 1)
    return wording.translate(STRAIGHT)
