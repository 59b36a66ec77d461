"""Takes wordings apart. One that is doubtful as a whole mostly has some sound changes."""

from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

import regex

from ownhand.style.word_rates import terms
from ownhand.text.edits import Edit, Span, apply_edits, shared_ends
from ownhand.text.language import everyday_words

_TOKEN = regex.compile(r"\s*(?:\w+(?:['’]\w+)*|[^\w\s]+)")
_SHORTEST_GAP = 2
"""In tokens, between two changes that count as two."""
_ROOM = 3
"""In characters. Two changes with only a short word between them may not fit together."""


def changes(old: str, new: str) -> list[Edit]:
    """Those of more than letter case. If words have moved, all depend on each other: none."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    one, other = ([token.lower() for token in side] for side in (before, after))
    runs: list[list[int]] = []
    for action, *run in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        if action != "equal" and runs and run[0] - runs[-1][1] < _SHORTEST_GAP:
            runs[-1][1::2] = run[1::2]
        elif action != "equal":
            runs.append(run)
    for run in runs:
        # A capital comes or goes with the mark before it.
        if before[run[1] : run[1] + 1] != after[run[3] : run[3] + 1]:
            run[1::2] = run[1] + 1, run[3] + 1
    places = [*accumulate(map(len, before), initial=0)]
    edits = [Edit(Span(places[a], places[b]), "".join(after[c:d]), "", "") for a, b, c, d in runs]
    sides = [(_content(edit.span.of(old)), _content(edit.replacement)) for edit in edits]
    return [] if any((gone - own) & come for gone, own in sides for _, come in sides) else edits


def only_change(old: str, new: str) -> Edit:
    """From the first word or mark in which they differ, to the last."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    head, tail = shared_ends(before, after)
    start, end = (len("".join(before[:count])) for count in (head, len(before) - tail))
    return Edit(Span(start, end), "".join(after[head : len(after) - tail]), "", "")


def is_apart(edit: Edit, others: Iterable[Edit], room: int = _ROOM) -> bool:
    around = Span(edit.span.start - room, edit.span.end + room)
    return not any(around.touches(other.span) for other in others)


def commonest(old: str, wordings: Iterable[str], most: int) -> list[Edit]:
    """The changes on which most wordings agree."""
    votes = Counter(edit for new in wordings for edit in changes(old, new))
    return [edit for edit, _ in votes.most_common(most)]


def fitting(edits: Iterable[Edit]) -> list[Edit]:
    """Each that fits beside those before it."""
    taken: list[Edit] = []
    for edit in edits:
        if is_apart(edit, taken):
            taken.append(edit)
    return taken


def spliced(old: str, edits: Iterable[Edit]) -> str:
    return apply_edits(old, fitting(edits)).strip()


def _content(text: str) -> set[str]:
    """The words that are not everyday ones, and all pairs of words."""
    found = [term for term in terms(text) if term[0].isalnum()]
    return ({*found} - everyday_words()) | {*map(" ".join, pairwise(found))}
