"""Which details of a text are telling, and what stands in for each.

A detail is telling if it is tied to the writer or to a private person near them. Some fit so few
people that they always are. Others, such as a time of day, are only in a post that is an account
of the writer's own affairs, where they add up.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from ownhand.privacy.details import name_kinds, people, places, remarks, rules
from ownhand.privacy.details.context import Context
from ownhand.privacy.leaks import names
from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.privacy.leaks.stand_ins import NAME_KINDS, identified
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.text.lexicon import GIVEN, entry

_FITS_FEW = 0.015
_TAKES_PART = r"""(?:[ ]both|[ ]\w+ly)?[ ](?:<speech_verbs>|<past_verbs>|<name_verbs>(?<!is|was|has)
    |\w+ed|\w+s(?=[ ](?:at|me|us)\b))\b"""
_OWN_AFFAIRS = r"""\b(?:(?:my|our)\s(?:\w+\s)?(?:<superiors>|<holdings>|job|lease|workplace)
    |the\s(?:boss|landlord|landlady|manager|supervisor)|at\swork|(?-i:HR)|<work_events>\sme|
    (?:we|i)\s(?:was|were|are)\stold\sto|i\s(?:work|worked)\s(?:here|there)|<grievances>)\b"""
_LOOSE_NAME_FITS = 0.1


def find(
    text: str, found: Sequence[Clue], is_account: bool, checkpoint: Checkpoint = unwatched
) -> list[Clue]:
    """`found` are the identifiers and the writer's own name, which are blotted out of `text`."""
    context = Context(text, is_account)
    ruled = _apart(rules.find(context, part(checkpoint, 0.0, 0.6)))
    covered = {place for clue in ruled for place in _places(clue)}
    named = [
        clue
        for clue in _apart(
            [
                *places.find_visited(context),
                *places.find_local(context),
                *places.find_uncased(context),
                *names.find(text),
            ]
        )
        if not covered.issuperset(_places(clue))
    ]
    named = identified(sorted(named, key=lambda clue: clue.span), found)
    checkpoint(0.9)
    own = [clue for clue in named if clue.default == "remove"]
    named = [
        replace(clue, kind=name_kinds.known_kind(clue, context) or clue.kind) for clue in named
    ]
    acting = {clue.subject for clue in named if name_kinds.acts(clue, context)}
    others = [
        replace(clue, kind="person", needs_others=True) if clue.subject in acting else clue
        for clue in named
        if clue.default != "remove"
    ]
    worded = [
        *people.with_stand_ins([clue for clue in others if clue.kind == "person"], context),
        *places.with_stand_ins([clue for clue in others if clue.kind != "person"], context),
        *rules.in_sequence(sorted(ruled, key=lambda clue: clue.span)),
        *remarks.find(context),
    ]
    public = name_kinds.in_public_lists(text)
    worded = [
        replace(clue, default="keep") if _is_only_listed(clue, public) else clue for clue in worded
    ]
    # Where the words around a name belong to another detail, the name alone is replaced.
    narrow = (
        replace(clue, detail=None, is_left_out=False, general="", default="remove")
        if clue.is_left_out or clue.detail != clue.span
        else clue
        for clue in worded
        if clue.kind in NAME_KINDS and clue.default != "keep"
    )
    clues = _apart([*own, *map(context.fitted, worded), *narrow])
    if is_account or _is_account(clues, found, context):
        return clues
    return [replace(clue, default="keep") if clue.needs_others else clue for clue in clues]


def _is_only_listed(clue: Clue, public: set[int]) -> bool:
    """Where the writer works or lives is telling in any list."""
    is_loose = clue.kind == "person" or (clue.kind in NAME_KINDS and clue.needs_others)
    return is_loose and clue.span.start in public


def _is_account(clues: Sequence[Clue], found: Sequence[Clue], context: Context) -> bool:
    tied = [clue for clue in clues if clue.default != "keep"]
    if any(not clue.needs_others for clue in tied):
        return True
    is_reachable = any(clue.kind not in ("link_token", "path", "ip") for clue in found)
    if _tells_on_someone(tied, context):
        return True
    if not context.is_first_person:
        return is_reachable and any(clue.kind in NAME_KINDS for clue in tied)
    kinds = {clue.kind: clue.fits or 1.0 for clue in tied if clue.kind not in NAME_KINDS}
    # A person and a place add up, but two people, or two places, may be only talked about.
    named = (clue.kind for clue in tied if clue.kind in NAME_KINDS)
    kinds |= {"person" if kind == "person" else "name": _LOOSE_NAME_FITS for kind in named}
    is_own = pattern(_OWN_AFFAIRS).search(context.text)
    return bool(is_reachable or is_own) or prod(kinds.values()) < _FITS_FEW


def _tells_on_someone(tied: Sequence[Clue], context: Context) -> bool:
    """Someone who goes by a first name acts, and a second person, a firm or a place is named."""
    named = [clue for clue in tied if clue.kind in NAME_KINDS]
    return len({clue.subject for clue in named}) > 1 and any(
        clue.kind == "person"
        and entry(clue.subject).has(GIVEN)
        and context.after(_TAKES_PART, clue.span)
        for clue in named
    )


def _apart(clues: Iterable[Clue]) -> list[Clue]:
    """Of two that overlap, the earlier in `clues`."""
    taken, kept = set[int](), []
    for clue in clues:
        if taken.isdisjoint(_places(clue)):
            taken.update(_places(clue))
            kept.append(clue)
    return kept


def _places(clue: Clue) -> range:
    return range(clue.reach.start, clue.reach.end)
