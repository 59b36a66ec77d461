"""What a rule reports, and the patterns that rules share."""

from dataclasses import dataclass
from functools import cache

import regex

from ownhand.privacy.finding import Action
from ownhand.text.edits import Span
from ownhand_resources import table, words

_LIST = regex.compile(r"<([a-z_]+)>(?<!\?P<[a-z_]+>)")


@dataclass(frozen=True)
class Clue:
    span: Span
    kind: str
    general: str = ""
    """What stands in for `detail`; if empty, the placeholder of its kind."""
    detail: Span | None = None
    """The part of the span that is generalized; all of it if None."""
    default: Action = "keep"
    subject: str = ""


def listed(name: str) -> frozenset[str]:
    return words("leaks", name)


@cache
def pattern(source: str) -> regex.Pattern[str]:
    """Verbose and caseless. `<name>` is any word of that list of `leaks.toml`, or that piece."""
    return regex.compile(_expanded(source), regex.VERBOSE | regex.IGNORECASE | regex.MULTILINE)


def _expanded(source: str) -> str:
    def expand(match: regex.Match[str]) -> str:
        pieces = table("leaks")["pieces"]
        if match[1] in pieces:
            return f"(?:{_expanded(pieces[match[1]])})"
        longest_first = sorted(listed(match[1]), key=lambda word: (-len(word), word))
        return "(?:{})".format(
            "|".join(regex.escape(w).replace("_", r"[\ -]") for w in longest_first)
        )

    return _LIST.sub(expand, source)
