"""What `Engine.suggest` returns, and the rules that both of its sources share."""

from dataclasses import dataclass, field

import regex

MOST_WORDS = 6
KEEP_GOING = 0.35
"""Words after the first are added while they are together this likely."""
LOWEST_SHOWN = 0.08
"""The editor hides a suggestion of less confidence."""
SURE_PHRASE = 0.25
"""And one from the phrases alone, unless it has this much."""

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


def has_word(text: str) -> bool:
    return bool(_WORDLIKE.search(text))


def first_word(text: str) -> str:
    """With whatever stands before it."""
    found = _FIRST_WORD.match(text)
    return found[0] if found else text
