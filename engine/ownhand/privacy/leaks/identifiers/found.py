"""The clues of the rules for identifiers."""

from collections.abc import Iterable

from ownhand.privacy.leaks.clue import TAKEN, Clue, pattern
from ownhand.text.edits import Span

_JOINED_BEFORE = r"""(?r)(?: (?<![a-z\d])(?=[a-z]*\d)[a-z\d]{1,40}[-/_]
    | (?<![a-z])(?!(?:<phone_cues>|<account_cues>|<number_cues>|<number_markers>)(?![a-z]))
      (?-i:[A-Z]{1,5})[-/_]? ){1,8}"""
_JOINED_AFTER = r"(?:[-/_]?(?=[a-z]{0,12}\d)[a-z\d]++|\.\d++|[-/]?(?-i:[A-Z]{1,5})\b){1,8}"


def direct(span: tuple[int, int], kind: str) -> Clue:
    return Clue(Span(*span), kind, default="remove")


def whole(text: str, span: tuple[int, int], kind: str) -> Clue:
    """A number, with the further parts that are joined to either end of it."""
    start, end = span
    before = pattern(_JOINED_BEFORE).match(text, max(0, start - 100), start)
    after = pattern(_JOINED_AFTER).match(text, end)
    return direct((before.start() if before else start, after.end() if after else end), kind)


def blot(text: str, spans: Iterable[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = TAKEN * (end - start)
    return "".join(letters)


def follows(source: str, text: str, position: int) -> bool:
    """Whether the words just before `position` end in the pattern."""
    return bool(pattern(f"(?r)(?:{source})").match(text, max(0, position - 80), position))
