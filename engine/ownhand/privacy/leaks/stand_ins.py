"""Tells which names mean one thing, and knows the brackets that stand in for identifiers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import regex

from ownhand.privacy.leaks.clue import Clue
from ownhand_resources import table

NAME_KINDS = ("person", "employer", "place", "name")
_NOUNS = "|".join(k["placeholder"] for k in table("leak_kinds").values() if "placeholder" in k)
PLACEHOLDER = regex.compile(rf"\[(?:{_NOUNS}|removed|internal link)\](?!\()")


def identified(named: Sequence[Clue], found: Sequence[Clue]) -> list[Clue]:
    """Each of "Denise Okoro", "denise" and "Ms Okoro" gets one subject; "Sam Okoro" does not.

    A name that the writer gives as their own, there or in `found`, is removed throughout.
    """
    every = [*named, *(clue for clue in found if clue.kind == "person")]
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for clue in every:
        kinds[clue.subject].append(clue.kind)
    fullest = _fullest({subject: min(own, key=NAME_KINDS.index) for subject, own in kinds.items()})
    own_names = {fullest[clue.subject][0] for clue in every if clue.default == "remove"}
    return [
        replace(clue, subject=name, kind=kind, default="remove" if name in own_names else "keep")
        for clue in named
        for name, kind in [fullest[clue.subject]]
    ]


def _fullest(kinds: dict[str, str]) -> dict[str, tuple[str, str]]:
    """For each name, the one longer name that it is short for, or else itself; and its kind."""
    holders: defaultdict[str, set[str]] = defaultdict(set)
    fullest = {}
    for name in sorted(kinds, key=lambda name: -len(name.split())):
        longer = set.intersection(*(holders[word] for word in name.split()))
        # Leeds is not short for Leeds Freight.
        longer = {o for o in longer if kinds[name] != "place" or kinds[o] == "person"}
        full = longer.pop() if len(longer) == 1 else name
        fullest[name] = full, kinds[full]
        for word in full.split():
            holders[word].add(full)
    return fullest
