"""Chooses each stand-in among the generalizer's candidates, or none if none is sound."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

import regex

from ownhand.privacy.leaks.clue import listed
from ownhand.privacy.stand_in_guard import StandInGuard, reading
from ownhand.privacy.stand_ins import Slots
from ownhand.privacy.tags import NAMES, Tag
from ownhand.progress import Checkpoint, stages
from ownhand_resources import words as word_list

Candidates: TypeAlias = Mapping[str, float]
"""Each with its log probability."""

_BIAS, _GUARD_WEIGHT, _WRITER_WEIGHT, _TAGGER_WEIGHT = 1.7, 0.6, 0.3, 0.15
"""A logistic regression on held-out labels: the log odds that a candidate is sound."""
_SURE = 3.0
"""If the likeliest candidate has these, the guard need not read the others."""
_LEAST, _LEAST_IF_UNSURE = 2.2, 2.5
"""Below these a stand-in is wrong too often, and a gap shows instead."""
_RAREST, _PLAIN = -4.5, -5.0
"""The least log probability of a candidate, and that which the plain phrase is given."""
_SAME_SUBJECT, _OTHER_SUBJECT, _REPEATED = 0.7, -1.5, -1.0
"""For words that stood in for a name before, and for a noun that has just stood in."""


def choose(
    slots: Slots, candidates: Sequence[Candidates], guard: StandInGuard, checkpoint: Checkpoint
) -> list[str | None]:
    options = [_allowed(slots, number, own) for number, own in enumerate(candidates)]
    chosen, owners = list[str | None](), dict[str, str]()
    every = _scores(slots, options, guard, checkpoint)
    for slot, own, scores in zip(slots.slots, options, every, strict=True):
        tag, least = slot.tag, _LEAST if slot.tag.is_sure else _LEAST_IF_UNSURE
        recent = {_noun(words or "") for words in chosen[-2:]} - {""}
        # The safest words are the dullest, so the generalizer's own liking counts once more.
        sound = {w: s + _WRITER_WEIGHT * own[w] for w, s in scores.items() if s >= least}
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
    return plain | {words: score for words, score in scores.items() if score >= _RAREST}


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
        for (number, words), odds in zip(asked, guard.log_odds(readings, share), strict=True):
            liking = _WRITER_WEIGHT * options[number][words]
            scores[number][words] = _prior(slots.slots[number].tag) + _GUARD_WEIGHT * odds + liking
        best = [max(own, key=own.__getitem__) for own in scores]
        doubtful |= {n for n, words in enumerate(best) if scores[n][words] < _SURE}
        asked = [(number, words) for number in sorted(doubtful) for words in options[number]]
    return [*scores]


def _prior(tag: Tag) -> float:
    """A detail whose kind or ends are unclear gets a wrong stand-in more often."""
    clarity = min(max(tag.clarity, 0.01), 0.99)
    return _BIAS + _TAGGER_WEIGHT * math.log(clarity / (1 - clarity))


def _noun(stand_in: str) -> str:
    """Its last word, unless that is one such as "him"."""
    last = regex.findall(r"\p{L}+", stand_in.lower())[-1:]
    return "" if not last or last[0] in listed("small_words") else str(last[0])


def _gist(stand_in: str) -> str:
    """What tells one stand-in from another: "to another city" and "from another city" are one."""
    small = word_list("stand_ins", "prepositions")
    found = [word for word in regex.findall(r"\p{L}+", stand_in.lower()) if word not in small]
    return " ".join(found) if len(found) > 1 or found == ["someone"] else ""
