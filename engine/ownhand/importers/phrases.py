"""Tells the fixed phrases of mail and chat programs from what the writer typed."""

from functools import cache

import regex

from ownhand.text.language import everyday_words
from ownhand.text.lexicon import DICTIONARY, WORD, Entry, entry
from ownhand_resources import table

_DRAWN_OUT = regex.compile(r"(\w)\1\1")


@cache
def phrase(name: str) -> regex.Pattern[str]:
    choices = "|".join(f"(?:{choice})" for choice in table("importing")["phrases"][name])
    return regex.compile(choices, regex.MULTILINE)


def _is_english(word: str) -> bool:
    return word.lower() in everyday_words() or entry(word).has(DICTIONARY)


def is_unknown(word: str) -> bool:
    """Not English, not slang, and no name."""
    return entry(word) == Entry() and not _DRAWN_OUT.search(word)


def is_foreign(line: str) -> bool:
    """The writer types English, so a line in another language comes from their program."""
    found = WORD.findall(line)
    return bool(found) and sum(map(_is_english, found)) <= len(found) / 2
