"""What `Engine.suggest` returns, and the rules that both of its sources share."""

import math
from dataclasses import dataclass, field

import regex

from ownhand_resources import words

MOST_WORDS = 6
KEEP_GOING = 0.4
"""Words after the first are added while they are together this likely."""
_SURE_PHRASE = 0.25
"""The editor shows a suggestion from the phrases alone only if it has this much confidence."""
_BAR_BETWEEN_WORDS, _BAR_IN_WORD = 0.15, 0.31
"""The least `worth` that the editor shows. Within a word, a better guess is only a key away."""
_BAR_BESIDE_MODEL = 0.9
"""For a phrase that is shown before the model has answered, and may be replaced."""
_FEWEST_CHARACTERS = 3
"""That a lone function word must add to be shown."""

_LAST_WORD = regex.compile(r"(?r)\w+(?:['’]\w+)*\Z")
_UNFINISHED = regex.compile(r"(?r)(?: ?[A-Za-z]{1,24}(?:['’][a-z]{0,3})?| )\Z")
_WORDLIKE = regex.compile(r"\w|\p{Extended_Pictographic}")
_FIRST_WORD = regex.compile(r".*?(?:\w+(?:['’]\w+)*|\Z)", regex.DOTALL)


@dataclass(frozen=True)
class Suggestion:
    text: str = field(repr=False)
    """What to append to the prefix, with any leading space."""
    confidence: float
    """The probability of the suggestion's first word, from 0 to 1."""


def unfinished(prefix: str) -> str:
    """The word being typed, with the space before it."""
    found = _UNFINISHED.search(prefix[-32:])
    return found[0] if found else ""


def last_word(text: str) -> str:
    """Empty unless the text ends in it."""
    found = _LAST_WORD.search(text[-32:])
    return found[0] if found else ""


def worth(chance: float, keys: float) -> float:
    """Of a guess that would save `keys`. A long word missed now is caught a letter later."""
    return chance * math.sqrt(max(keys, 0.0))


def least_worth(added: str) -> float:
    return _BAR_IN_WORD if added[:1].isalnum() else _BAR_BETWEEN_WORDS


def is_sure_phrase(prefix: str, phrase: Suggestion, has_model: bool) -> bool:
    """Whether the editor shows a suggestion from the phrases alone."""
    bar = _BAR_BESIDE_MODEL if has_model else least_worth(phrase.text)
    is_worth = worth(phrase.confidence, len(first_word(phrase.text)) - 1) >= bar
    return is_worth and phrase.confidence >= _SURE_PHRASE and is_worth_showing(prefix, phrase.text)


def is_worth_showing(prefix: str, added: str) -> bool:
    """A short function word on its own takes longer to read than to type. So does one letter."""
    parts = regex.split("['’]", last_word(prefix[-32:] + added).lower())
    is_lone = len(added.split()) == 1 and words("style", "function").issuperset(parts)
    return len(added) >= (_FEWEST_CHARACTERS if is_lone else 2)


def has_word(text: str) -> bool:
    return bool(_WORDLIKE.search(text))


def first_word(text: str) -> str:
    """With whatever stands before it."""
    found = _FIRST_WORD.match(text)
    return found[0] if found else text
