"""Chooses each stand-in among the generalizer's candidates, or none if none is sound."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import regex

from ownhand.privacy.leaks.clue import listed
from ownhand.privacy.stand_in_guard import StandInGuard, reading
from ownhand.privacy.stand_ins import Slots
from ownhand.privacy.tags import NAMES
from ownhand.progress import Checkpoint, stages
from ownhand_resources import words as word_list

Candidates: TypeAlias = Mapping[str, float]
"""Each with its log probability."""

_GUARD_WEIGHT = 3.0
"""A candidate's score is its log probability, and this many times the guard's."""
_SURE = -0.1
"""If the guard gives the likeliest candidate this much, it need not read the others."""
_LEAST, _LEAST_IF_UNSURE = -3.0, -2.0
"""Below this score a stand-in is wrong too often, and a gap shows instead."""
_PLAIN = -2.4
"""The plain phrase's log probability. It is then used only if the guard is fairly sure of it."""
_SAME_SUBJECT, _OTHER_SUBJECT, _REPEATED = 1.0, -2.5, -2.0
"""For words that stood in for a name before, and for a noun that has just stood in."""


def choose(
    slots: Slots, candidates: Sequence[Candidates], guard: StandInGuard, checkpoint: Checkpoint
) -> list[str | None]:
    options = [_allowed(slots, number, own) for number, own in enumerate(candidates)]
    chosen, owners = list[str | None](), dict[str, str]()
    for slot, scores in zip(slots.slots, _scores(slots, options, guard, checkpoint), strict=True):
        tag, least = slot.tag, _LEAST if slot.tag.is_sure else _LEAST_IF_UNSURE
        recent = {_noun(words or "") for words in chosen[-2:]} - {""}
        sound = {words: score for words, score in scores.items() if score >= least}
        for words in sound:
            if tag.label in NAMES and (owner := owners.get(_gist(words))):
                sound[words] += _SAME_SUBJECT if owner == tag.subject else _OTHER_SUBJECT
            elif _noun(words) in recent:
                sound[words] += _REPEATED
        # What may be no person at all must not become "someone I know".
        is_guess = tag.label in ("self", "person") and not tag.is_sure
        chosen.append(best := None if is_guess else max(sound, key=sound.__getitem__, default=None))
        if tag.label in NAMES and best and _gist(best):
            owners.setdefault(_gist(best), tag.subject)
    return chosen


def _allowed(slots: Slots, number: int, candidates: Candidates) -> Candidates:
    """The likelier ones in the post's letter case, and the plain phrase as a last resort."""
    found, rest = defaultdict[str, float](float), 1.0
    for words, score in candidates.items():
        if slots.allows(number, words):
            found[slots.dressed(number, words)] += math.exp(score)
        else:
            rest -= math.exp(score)
    # What was refused says nothing against the others.
    scores = {w: math.log(p / max(rest, p, 0.05)) for w, p in found.items() if p}
    plain = {slots.dressed(number, slots.plain(number)): _PLAIN}
    return plain | {words: score for words, score in scores.items() if score >= _LEAST}


def _scores(
    slots: Slots, options: Sequence[Candidates], guard: StandInGuard, checkpoint: Checkpoint
) -> list[Candidates]:
    """The guard reads the likeliest, and the others only if that is doubtful or is used twice.

    A bad neighbour spoils every candidate, so a doubtful slot is read again once those are chosen.
    """
    best = [max(own, key=own.__getitem__) for own in options]
    uses, scores = Counter(map(_noun, best)), [dict[str, float]() for _ in options]
    asked = [*enumerate(best)]
    for share in stages(checkpoint, likeliest=2, others=3, again=1).values():
        # What the post is about stays as it is.
        around = [
            slot.words(slots.text) if slot.tag.label == "point" else words
            for slot, words in zip(slots.slots, best, strict=True)
        ]
        readings = [reading(slots, number, words, around) for number, words in asked]
        doubtful = {n for n, words in enumerate(best) if _noun(words) and uses[_noun(words)] > 1}
        sound = dict(zip(asked, guard.log_probabilities(readings, share), strict=True))
        for (number, words), soundness in sound.items():
            scores[number][words] = options[number][words] + _GUARD_WEIGHT * soundness
        best = [max(own, key=own.__getitem__) for own in scores]
        doubtful |= {n for n, words in enumerate(best) if sound.get((n, words), 0) < _SURE}
        asked = [(number, words) for number in sorted(doubtful) for words in options[number]]
    return [*scores]


def _noun(stand_in: str) -> str:
    """Its last word, unless that is one such as "him"."""
    last = regex.findall(r"\p{L}+", stand_in.lower())[-1:]
    return "" if not last or last[0] in listed("small_words") else str(last[0])


def _gist(stand_in: str) -> str:
    """What tells one stand-in from another: "to another city" and "from another city" are one."""
    small = word_list("stand_ins", "prepositions")
    found = [word for word in regex.findall(r"\p{L}+", stand_in.lower()) if word not in small]
    return " ".join(found) if len(found) > 1 or found == ["someone"] else ""
