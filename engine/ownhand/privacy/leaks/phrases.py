"""The rules of `leak_rules.toml`: what is worth a look, though it has no plain phrase."""

from collections.abc import Iterator

import regex

from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.text.edits import Span
from ownhand_resources import table

_NEARBY = 160
_PERSON = r"""\b(?:my[ ](?:<relatives>|<bosses>)[ ](?:has|is|was|had)\b
    | (?P<me><me>|as[ ]someone) | <others>)\b"""
_SENTENCE_END = regex.compile(r"[.!?]\s|\n")


def find(text: str, group: str) -> Iterator[Clue]:
    for rule in table("leak_rules")[group]:
        for match in pattern(rule["pattern"]).finditer(text):
            if rule.get("about_me") and not is_about_writer(text, match):
                continue
            detail = match.span("it") if match.groupdict().get("it") else match.span()
            default = rule.get("default", "keep")
            yield Clue(Span(*match.span()), rule["kind"], detail=Span(*detail), default=default)


def is_about_writer(text: str, match: regex.Match[str]) -> bool:
    """The nearest person before it in the sentence is the writer, or nobody is."""
    before = _SENTENCE_END.split(text[max(0, match.start() - _NEARBY) : match.start()])[-1]
    people = list(pattern(_PERSON).finditer(before))
    if people:
        return bool(people[-1]["me"])
    # Posts often drop their subject: "Been on probation since May".
    after = _SENTENCE_END.split(text[match.start() : match.end() + _NEARBY])[0]
    is_clipped = pattern(r"\W*(?:$|<clipped_starts>\b)").match(before)
    is_fragment = len(before.split()) <= 4 and not pattern(r"\b<name_verbs>\b").search(before)
    return bool(is_clipped or is_fragment or pattern(r"\b<me>\b").search(after))
