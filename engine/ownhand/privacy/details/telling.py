"""Which details of a text are telling, and what stands in for each.

A detail is telling if it is tied to the writer or to a private person near them. Some fit so few
people that they always are. Others, such as a time of day, are only in a post that is an account
of the writer's own affairs, where they add up.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from ownhand.privacy.details import people, places, remarks, rules
from ownhand.privacy.details.context import Context
from ownhand.privacy.leaks import names
from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.privacy.leaks.stand_ins import NAME_KINDS, identified
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.text.lexicon import DICTIONARY, GIVEN, entry

_FITS_FEW = 0.015
_DOES = r"""\s(?:\w+ly\s|then\s|just\s)?(?:<speech_verbs>|<past_verbs>(?<!was|were|had))\b|\s
    (?:and\s(?:i|me)|at|from|who)\b"""
_DEALT_WITH = r"\b<dealings>\s(?:\w+\s)?(?:to\s|with\s)?"
_IS_SUBJECT = r"""'s\s|,\swho\b|\sand\s(?-i:\p{Lu})|\s(?:<name_verbs>|do|don'?t|\w+ed
    |(?!<small_words>\b)\w+s(?=\s<small_words>\b))\b"""
_TAKES_PART = r"""(?:[ ]both|[ ]\w+ly)?[ ](?:<speech_verbs>|<past_verbs>|<name_verbs>(?<!is|was|has)
    |\w+ed|\w+s(?=[ ](?:at|me|us)\b))\b"""
_IS_OBJECT = r"\b(?:to|by|with|from|for|ask|tell|because\sof)\s"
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
    named = [replace(clue, kind=places.known_kind(clue, context) or clue.kind) for clue in named]
    acting = {clue.subject for clue in named if _acts(clue, context)}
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


def _acts(clue: Clue, context: Context) -> bool:
    """A name that no list knows is taken for a person's where it does what people do."""
    if clue.kind != "name" or any(entry(word).authors for word in clue.subject.split()[-1:]):
        return False
    span = clue.span
    if context.before(r"\b<determiners>\s(?<!to\s|of\s)", span):
        return False
    if context.after(_DOES, span) or context.before(_DEALT_WITH, span):
        return True
    # "Someone" is true of a firm too, but not of a product.
    is_party = context.after(_IS_SUBJECT, span) or context.before(_IS_OBJECT, span)
    return (
        bool(is_party)
        and span.of(context.text).istitle()
        and not entry(clue.subject).has(DICTIONARY)
        and not places.is_product([span], context)
        and not places.is_unheard_of_firm(clue.subject, [span], context)
    )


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
    if any(clue.kind in NAME_KINDS for clue in tied):
        kinds["name"] = _LOOSE_NAME_FITS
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
