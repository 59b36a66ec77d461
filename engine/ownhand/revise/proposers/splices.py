"""Joins the sound parts of several wordings, one change at a time.

The guard refuses a whole sentence for one wrong phrase, and drawing again mostly repeats it. A
check also costs far less than a draw.
"""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations

import regex

from ownhand.revise.guard.spelling import straightened
from ownhand.style.word_rates import terms
from ownhand.text.edits import Edit, Span, apply_edits

_CHUNK = regex.compile(r"\s*(?:\w+(?:['’/-]\w+)*|\.{2,}|\S)")
_ANCHOR = 2
"""So many words in a row, the same in both, are a place where one may go on as the other."""
_LEAST_GAIN = 0.8
_MOST_TRIES = 16

Step = tuple[Edit, ...]


def splice(
    start: str,
    wordings: Sequence[str],
    worth: Callable[[str], float],
    is_sound: Callable[[str, str], bool],
) -> str:
    """`start`, with each change from `wordings` that adds to its worth and leaves it sound."""
    current, tried = start, set[tuple[tuple[str, str], ...]]()
    for _ in range(_MOST_TRIES):
        mixtures = {
            tuple((e.span.of(current), e.replacement) for e in step): apply_edits(current, step)
            for wording in wordings
            for anchor in (_ANCHOR, 0)
            for step in _steps(current, changes(current, wording, anchor))
        }
        best = max(
            (step for step in mixtures if step not in tried),
            key=lambda step: worth(mixtures[step]),
            default=None,
        )
        if best is None or worth(mixtures[best]) < worth(current) + _LEAST_GAIN:
            break
        tried.add(best)
        if is_sound(current, mixtures[best]):
            current = mixtures[best]
    return current


def changes(text: str, wording: str, anchor: int = _ANCHOR) -> list[Edit]:
    """The stretches in which the two differ. Those nearer than `anchor` words are one."""
    old, new = _CHUNK.findall(text), _CHUNK.findall(wording)
    before, after = ([*map(straightened, side)] for side in (old, new))
    found: list[list[int]] = []
    for kind, *edges in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        is_near = found and edges[0] - found[-1][1] < anchor
        if is_near and not (_is_swap(edges) and _is_swap(found[-1])):
            found[-1][1::2] = edges[1::2]
        else:
            found.append(edges)
    return [
        Edit(Span(len("".join(old[:a])), len("".join(old[:b]))), "".join(new[c:d]), "", "")
        for a, b, c, d in found
    ]


def _is_swap(edges: Sequence[int]) -> bool:
    """One word for another leaves the grammar around it as it was."""
    return edges[1] - edges[0] == edges[3] - edges[2] == 1


def _steps(text: str, edits: Sequence[Edit]) -> Iterator[Step]:
    """Each change alone, and together the two that move words from one place to another."""
    for pair in combinations(edits, 2):
        if _moves(text, *pair) or _moves(text, *reversed(pair)):
            yield pair
    yield from ((edit,) for edit in edits)


def _moves(text: str, origin: Edit, destination: Edit) -> bool:
    gone = set(terms(origin.span.of(text))) - set(terms(origin.replacement))
    return any(term.isalpha() and term in gone for term in terms(destination.replacement))
