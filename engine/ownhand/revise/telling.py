"""The words of a piece that point most to its writer, and that other words can stand for.

The model is asked to replace these, since it would otherwise reach for looser words.
"""

from collections.abc import Sequence

from ownhand.revise.aims import Aim
from ownhand.revise.energy import freshness
from ownhand.revise.guard.account import stand_ins
from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word
from ownhand.style.word_rates import WordRates, terms
from ownhand_resources import words

_LEAST_EXCESS = -0.1
_WORDS_FOR_EACH = 4
_WORDS_A_NAT, _PATTERN_SHARE = 4.0, 0.5


def telling_words(reading: Reading, kept: Sequence[str], rates: WordRates) -> tuple[str, ...]:
    """In the order of the text, and none of `kept`."""
    free = set(terms(reading.typed)) - set(terms(" ".join(kept)))
    listed = sorted(stand_ins(reading), key=lambda word: word.index)
    found = dict.fromkeys(w.text.lower() for w in listed if _is_replaceable(w, reading))
    overused = [term for term in found if term in free and rates.excess(term) > _LEAST_EXCESS]
    room = 1 + len(reading.words) // _WORDS_FOR_EACH
    most = sorted(overused, key=rates.excess, reverse=True)[:room]
    return tuple(term for term in overused if term in most)


def worth(aim: Aim, source: str, wording: str) -> float:
    """A quick guess at what the experts will make of `wording`, in words changed."""
    before, after = (sum(map(aim.usage.words.excess, set(terms(own)))) for own in (source, wording))
    shift = after - before + _PATTERN_SHARE * aim.usage.patterns.shift(source, wording)
    return freshness(source, wording) + _WORDS_A_NAT * aim.direction * shift


def _is_replaceable(word: Word, reading: Reading) -> bool:
    """A name has no synonym, and nor has half of a compound: "safety school"."""
    is_name = not (word.text.islower() or reading.opens_sentence(word))
    if is_name or word.role == "compound" or reading.children(word, "compound"):
        return False
    if word.plain in words("prompts", "replaceable") or word.is_in("fillers"):
        return True
    return word in reading.content
