"""The fixed phrases of mail and chat programs, from `words/importing.toml`."""

from functools import cache

import regex

from ownhand_resources import table


@cache
def phrase(name: str) -> regex.Pattern[str]:
    choices = "|".join(f"(?:{choice})" for choice in table("importing")["phrases"][name])
    return regex.compile(choices, regex.MULTILINE)
