"""Nothing added and nothing dropped: each content word needs a counterpart in the other text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word, are_synonyms

Nearness = Callable[[Word, Word], float]
"""From 0 for unrelated words to 1 for the same."""

_SYNONYM = 0.85
_LIGHT = 0.35
# A word that is some other word's counterpart already can stand in for this one only in part.
_SHARED = 0.7


@dataclass(frozen=True, slots=True)
class Gap:
    word: Word
    size: float
    """From 0 with the same word in the other text, to 1 for a weighty word with nothing like it."""


def unshared(one: Reading, other: Reading) -> list[Word]:
    """The content words of `one` that `other` lacks in any form, once each."""
    return list({w.stem: w for w in one.content if w.stem not in other.stems}.values())


def lacks_synonym(one: Reading, other: Reading) -> bool:
    came = unshared(other, one)
    return not all(any(are_synonyms(w.lemma, o.lemma) for o in came) for w in unshared(one, other))


def possible_counterparts(reading: Reading) -> list[Word]:
    cued = [word for cue in reading.cues for word in cue.words if not word.is_in("function")]
    return [*reading.content, *cued]


def gaps(one: Reading, other: Reading, nearness: Nearness) -> list[Gap]:
    """What `one` says that `other` has no word for."""
    offered = possible_counterparts(other)
    return [
        Gap(
            word, (_LIGHT if word.is_in("light") else 1) * (1 - _best(word, offered, one, nearness))
        )
        for word in unshared(one, other)
    ]


def _best(word: Word, offered: Sequence[Word], own: Reading, nearness: Nearness) -> float:
    return max(
        (
            (_SHARED if other.stem in own.stems else 1)
            * max(_SYNONYM * are_synonyms(word.lemma, other.lemma), nearness(word, other))
            for other in offered
        ),
        default=0,
    )
