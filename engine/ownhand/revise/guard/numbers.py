"""Finds numbers, in digits or words, with what qualifies them."""

from dataclasses import dataclass
from functools import cache

import regex

from ownhand_resources import table

_DIGITS = r"(?:(?<![\w.)-])[-+])?[$€£¥]?(?<![\p{L}\d])\.?\d+(?:[.,:/]\d+)*(?:%|\p{L}+\b)?"
_CURRENCIES = {"dollar": "$", "buck": "$", "euro": "€", "quid": "£"}
_WORDS = table("numbers")["cardinals"] | table("numbers")["others"]


@dataclass(frozen=True, slots=True)
class Number:
    value: str
    qualifier: str
    is_loose: bool
    """The word "one" is mostly a pronoun, and "first" an adverb."""


def find_numbers(text: str) -> list[Number]:
    found = []
    for match in _number().finditer(text):
        qualifier = _qualifiers().get((match["before"] or match["after"] or "").lower(), "")
        value = _CURRENCIES.get(match["currency"], "") + _value(match["value"].lower())
        # "10/450" is "10 out of 450".
        for place, own in enumerate(value.split("/")):
            is_loose = match["value"].lower() in ("one", "first")
            found.append(Number(own, "" if place else qualifier, is_loose))
    return found


def _value(written: str) -> str:
    parts = regex.split("[- ]", written)
    if not all(part in _WORDS for part in parts):
        thousands = regex.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\.\d+)s$", "", written)
        return regex.sub(r"(?<=^\W?\d+)k$", "000", regex.sub(r" (?=[ap]m)", "", thousands))
    return str(_WORDS[written] if len(parts) == 1 else sum(_WORDS[part] for part in parts))


@cache
def _number() -> regex.Pattern[str]:
    before, after = (
        [phrase.strip() for listed in lists for phrase in listed.split(",") if phrase.strip()]
        for lists in zip(
            *(listed.partition("|")[::2] for listed in table("guard")["qualifiers"].values()),
            strict=True,
        )
    )
    cardinals = table("numbers")["cardinals"].items()
    return regex.compile(
        rf"""(?:(?<!\w)(?P<before>\L<before>)[ -]?(?:(?:an?|the)[ ])?)?
        (?P<value>\d+(?::\d\d)?[ ][ap]m\b | {_DIGITS}
          | \b\L<tens>[- ]\L<units>\b | \b\L<names>\b)
        (?:[ ](?P<currency>\L<currencies>)s?\b)?
        (?:(?:[ ]\p{{L}}+)??[ -]?(?P<after>\L<after>)(?!\w))?""",
        regex.VERBOSE | regex.IGNORECASE,
        before=before,
        after=after,
        names=list(_WORDS),
        tens=[word for word, value in cardinals if value >= 20],
        units=[word for word, value in cardinals if 0 < value < 10],
        currencies=list(_CURRENCIES),
    )


@cache
def _qualifiers() -> dict[str, str]:
    return {
        phrase.strip(): name
        for name, listed in table("guard")["qualifiers"].items()
        for phrase in regex.split("[,|]", listed)
    }
