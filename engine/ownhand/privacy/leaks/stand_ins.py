"""One stand-in for one name, however it is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

import regex

from ownhand.privacy.leaks.clue import Clue
from ownhand_resources import table

NAME_KINDS = ("person", "employer", "place", "name")
_NOUNS = "|".join(k["placeholder"] for k in table("leak_kinds").values() if "placeholder" in k)
PLACEHOLDER = regex.compile(
    rf"\[(?:(?:{_NOUNS})(?: [A-Z]{{1,3}})?|removed|internal link|measure|a day in \p{{L}}+)\](?!\()"
)


def with_stand_ins(text: str, clues: Sequence[Clue]) -> list[Clue]:
    """Each of "Denise Okoro", "denise" and "Ms Okoro" is "[Person A]"; "Sam Okoro" is not."""
    named = [clue for clue in clues if clue.kind in NAME_KINDS]
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for clue in named:
        kinds[clue.subject].append(clue.kind)
    fullest = _fullest({subject: min(own, key=NAME_KINDS.index) for subject, own in kinds.items()})
    own_names = {fullest[clue.subject][0] for clue in named if clue.default == "remove"}
    stand_ins: dict[str, str] = {}
    labels: dict[str, Iterator[str]] = {}
    result = []
    for clue in clues:
        if clue.kind in NAME_KINDS:
            subject, kind = fullest[clue.subject]
            default = "remove" if subject in own_names else clue.default
            clue = replace(clue, subject=subject, kind=kind, default=default)
        if clue.kind in (*NAME_KINDS, "term"):
            if clue.subject not in stand_ins:
                unused = labels.setdefault(clue.kind, _labels(clue.kind, text))
                stand_ins[clue.subject] = next(unused)
            clue = replace(clue, general=stand_ins[clue.subject])
        result.append(clue)
    return result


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


def _labels(kind: str, text: str) -> Iterator[str]:
    """Those that an earlier pass left in the text are not used again."""
    noun = table("leak_kinds")[kind]["placeholder"]
    letters = ("".join(p) for size in count(1) for p in product(ascii_uppercase, repeat=size))
    used = set(regex.findall(rf"\[{noun} ([A-Z]+)\]", text))
    yield from (f"[{noun} {letter}]" for letter in letters if letter not in used)
