"""From the wordings that the guard allows to a text's edits. The jobs differ in `Search`.

The experts score the wordings (`energy.py`), the sampler selects (`sampler.py`), and the rules
and the writer's table finish.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, each, stages
from ownhand.revise.candidate import REWORDING, Candidate
from ownhand.revise.energy import REGISTER, Energy
from ownhand.revise.guard.exact import ExactGuard
from ownhand.revise.guard.last_check import allowed
from ownhand.revise.pieces import Piece
from ownhand.revise.proposers.own_table import OwnTable
from ownhand.revise.proposers.rules import ROUNDS, Conventions, Rules
from ownhand.revise.sampler import anneal
from ownhand.revise.steering import Guide
from ownhand.style.register.counting import Vector
from ownhand.style.register.features import DIMENSIONS
from ownhand.text.edits import Edit, apply_edits, compose, landed, overlapping

Edits = list[list[Edit]]
"""Those of each text."""


@dataclass(frozen=True)
class Search:
    energy: Energy
    parser: Parser | None
    random: Random
    guide: Guide
    table: OwnTable


def choose(
    search: Search, texts: Sequence[str], wordings: Sequence[Candidate], checkpoint: Checkpoint
) -> Edits:
    """The texts are scored together, as an attacker would score them."""
    no_drift, stage = np.zeros(len(DIMENSIONS)), stages(checkpoint, wordings=1, rules=4)
    taken, drift = select(search, texts, wordings, no_drift, stage["wordings"])
    # The rules' guard knows no writer's spellings: those leave before it, and come after it.
    taken = [_with_plain_spellings(search, *own) for own in zip(texts, taken, strict=True)]
    finished = finish(search, texts, taken, drift, stage["rules"])
    return [_in_own_hand(search, *own) for own in zip(texts, taken, finished, strict=True)]


def finish_alone(search: Search, piece: Piece, wording: str, checkpoint: Checkpoint) -> str:
    """A wording that is no part of the result, after the rules. A clause stays a clause."""
    (edits,) = choose(
        replace(search, table=search.table.spellings_only()), [wording], [], checkpoint
    )
    finished = apply_edits(wording, edits)
    # Alone, it was the end of a text, which may go without its stop.
    return piece.restored(finished + "." * (wording.endswith(".") and finished[-1].isalnum()))


def select(
    search: Search,
    texts: Sequence[str],
    candidates: Sequence[Candidate],
    drift: Vector,
    checkpoint: Checkpoint,
) -> tuple[Edits, Vector]:
    """The edits that the sampler takes, and the register's drift with them."""
    found: Edits = [[] for _ in texts]
    if not candidates:
        return found, drift
    stage = stages(checkpoint, scoring=1, annealing=1)
    hopeful, landscape = search.energy.landscape(texts, candidates, drift, stage["scoring"])
    best = anneal(landscape, search.random, stage["annealing"])
    ranked: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for own in (*(hopeful[n] for n in np.argsort(landscape.costs, kind="stable")), *candidates):
        ranked[own.site].setdefault(own.new)
    for taken in (hopeful[index] for index in best):
        if taken.is_rewording:
            others = tuple(other for other in ranked[taken.site] if other != taken.new)
            found[taken.text].append(replace(taken.edits[0], alternatives=others))
        else:
            found[taken.text] += taken.edits
    return found, drift + landscape.effects[best, REGISTER].sum(axis=0)


def finish(
    search: Search, originals: Sequence[str], taken: Edits, drift: Vector, checkpoint: Checkpoint
) -> Edits:
    """The rules' edits of the reworded texts. Each round proposes from the last one's result."""
    aim, locked = search.energy.aim, search.energy.settings.locked
    reworded, guard = [*map(apply_edits, originals, taken)], ExactGuard(locked)
    edits: Edits = [[] for _ in originals]
    for rules, turn in each(ROUNDS, checkpoint):
        stage = stages(turn, proposing=2, selecting=3)
        texts = [*map(apply_edits, reworded, edits)]
        units = [
            [span for span, edit in landed(diff(*own)) if edit.kind == REWORDING] if own[1] else []
            for own in zip(originals, taken, edits, strict=True)
        ]
        proposer = Rules(rules, aim, search.parser, guard, locked, units)
        candidates = proposer.propose(texts, stage["proposing"])
        found, drift = select(search, texts, candidates, drift, stage["selecting"])
        edits = [*map(compose, reworded, edits, found)]
    return [allowed(guard, text, own) for text, own in zip(reworded, edits, strict=True)]


def _with_plain_spellings(search: Search, text: str, wordings: Sequence[Edit]) -> list[Edit]:
    spans, table = sorted(edit.span for edit in wordings), search.table
    return [*wordings, *(e for e in table.plainly(text) if not overlapping(spans, e.span))]


def _in_own_hand(search: Search, text: str, taken: list[Edit], rules: list[Edit]) -> list[Edit]:
    reworded, table = apply_edits(text, taken), search.table
    ruled = apply_edits(reworded, rules)
    conventions = Conventions(ruled, table.locked) if taken else None

    def dress(wording: str) -> str:
        return table.respelled(conventions.dress(wording)) if conventions else wording

    return diff(text, taken, compose(reworded, rules, table.in_own_hand(ruled)), dress)


def diff(
    original: str,
    taken: Sequence[Edit],
    rules: Sequence[Edit],
    dress: Callable[[str], str] | None = None,
) -> list[Edit]:
    """Against the original. A reworded piece stays one Edit, with the rules' changes inside it.

    With `dress`, it also keeps its alternatives, made to match the result.
    """
    edits = compose(original, taken, rules)
    pieces = {piece.span: piece for piece in taken if piece.kind == REWORDING}
    spans = sorted(pieces)
    for index, edit in enumerate(edits):
        if inside := [pieces[span] for span in overlapping(spans, edit.span)]:
            piece, others = inside[0], dict[str, None]()
            if dress and len(inside) == 1:
                lead = original[edit.span.start : piece.span.start]
                tail = original[piece.span.end : edit.span.end]
                others = dict.fromkeys(lead + dress(a) + tail for a in piece.alternatives)
                others.pop(edit.replacement, None)
            edits[index] = Edit(edit.span, edit.replacement, REWORDING, piece.reason, tuple(others))
    return edits
