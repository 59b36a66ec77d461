"""What a rule reports, and the patterns that rules share."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import regex

from ownhand.privacy.finding import Action
from ownhand.text.edits import Span, enclosing
from ownhand_resources import table, words

TAKEN = "\ufffc"
"""Takes the place of what is already found: no rule reads it as a word, a space or a line's end."""

_LIST = regex.compile(r"<([a-z_]+)>(?<!\?P<[a-z_]+>)")
_LONG_LIST = 100


@dataclass(frozen=True)
class Clue:
    span: Span
    kind: str
    general: str = ""
    """What stands in for `detail`; if empty, the placeholder of its kind, if it has one."""
    detail: Span | None = None
    """What is generalized, which may be less or more than the span; the span if None."""
    default: Action = "keep"
    subject: str = ""
    fits: float | None = None
    """As in `Finding`; if None, that of its kind."""
    is_left_out: bool = False
    """It is generalized by leaving it out."""

    @property
    def reach(self) -> Span:
        return enclosing([self.span, self.detail or self.span])


def listed(name: str) -> frozenset[str]:
    return words("identifiers" if name in table("identifiers") else "leaks", name)


@cache
def pattern(source: str) -> regex.Pattern[str]:
    """Verbose and caseless. `<name>` is any word of that list, or that piece of `leaks.toml`."""
    source = _with_pieces(source)
    # Compiling cannot be paused, so a long list that is needed again is called, not written again.
    uses = Counter(() if source.startswith("(?r)") else _LIST.findall(source))
    called = [name for name, count in uses.items() if count > 1 and len(listed(name)) > _LONG_LIST]
    source = _LIST.sub(lambda m: f"(?&{m[1]})" if m[1] in called else _any_of(m[1]), source)
    source += "".join(f"(?(DEFINE)(?P<{name}>{_any_of(name)}))" for name in called)
    return regex.compile(source, regex.VERBOSE | regex.IGNORECASE | regex.MULTILINE)


def _with_pieces(source: str) -> str:
    pieces = table("leaks")["pieces"]
    return _LIST.sub(
        lambda m: f"(?:{_with_pieces(pieces[m[1]])})" if m[1] in pieces else m[0], source
    )


def _any_of(name: str) -> str:
    longest_first = sorted(listed(name), key=lambda word: (-len(word), word))
    return "(?:{})".format("|".join(regex.escape(w).replace("_", r"[\ -]") for w in longest_first))
