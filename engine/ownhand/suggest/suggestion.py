"""What `Engine.suggest` returns, and the rules that both of its sources share."""

from dataclasses import dataclass, field

import regex

from ownhand_resources import words

MOST_WORDS = 6
KEEP_GOING = 0.2
"""The model adds words after the first while they are together this likely."""
FINISH_PHRASE = 0.1
"""After a function word, this is enough: "in the" is no place to stop."""
SURE_WORD = 0.6
"""A word that is this likely to come next is always added, so that a name is not cut in two."""
LOWEST_SHOWN = 0.08
"""The editor hides a suggestion of less confidence."""
SURE_PHRASE = 0.25
"""And one from the phrases alone, unless it has this much."""
_FEWEST_CHARACTERS = 5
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


def ends_in_function_word(text: str) -> bool:
    """A contraction counts if all its parts do."""
    last = _LAST_WORD.search(text[-32:])
    parts = regex.split("['’]", last[0].lower()) if last else [""]
    return words("style", "function").issuperset(parts)


def is_worth_showing(prefix: str, added: str) -> bool:
    """A short function word on its own takes longer to read than to type."""
    is_lone = len(added.split()) == 1 and ends_in_function_word(prefix[-32:] + added)
    return not is_lone or len(added) >= _FEWEST_CHARACTERS


def has_word(text: str) -> bool:
    return bool(_WORDLIKE.search(text))


def first_word(text: str) -> str:
    """With whatever stands before it."""
    found = _FIRST_WORD.match(text)
    return found[0] if found else text
