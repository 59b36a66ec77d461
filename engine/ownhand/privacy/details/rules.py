"""Runs the rules of `details.toml`, each of which finds a detail and gives its plain phrase."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import regex

from ownhand.privacy.details import classes
from ownhand.privacy.details.context import Context
from ownhand.privacy.details.vaguer import FUNCTIONS
from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.privacy.leaks.phrases import is_about_writer
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.edits import Span
from ownhand_resources import table

_FIELD = regex.compile(r"\{(\w+)(\(\))?\}")
_SOMEONE_NEAR = r"\b(?:he|she|his|her|him|who|<me>|<relatives>)\b"


def find(context: Context, checkpoint: Checkpoint = unwatched) -> Iterator[Clue]:
    """In the order of the rules. The clues may overlap, and their words are not yet fitted."""
    rules = table("details")["rules"]
    for number, rule in enumerate(rules):
        checkpoint(number / len(rules))
        if "within" in rule and not pattern(rule["within"]).search(context.text):
            continue
        for match, span in _matches(rule, context):
            if clue := _clue(rule, match, span, context):
                yield clue


def _matches(rule: Mapping[str, Any], context: Context) -> Iterator[tuple[regex.Match[str], Span]]:
    if "noun" not in rule:
        for match in pattern(rule["pattern"]).finditer(context.text):
            yield match, Span(*match.span("it"))
        return
    # From the last noun back, so that the longest phrase comes first.
    for end in reversed([*classes.ends(rule["noun"], context.text)]):
        rest = context.after(rule.get("then", ""), Span(end, end))
        if rest and (found := context.before(rule["pattern"], Span(end, end))):
            yield found, Span(found.start("it"), rest.end())


def in_sequence(clues: Sequence[Clue]) -> Iterator[Clue]:
    """Two days are not both "one day". `clues` are in the order of the text."""
    last: dict[str, str] = {}
    for clue in clues:
        again = table("plain_phrases")["again"].get(clue.general)
        earlier, last[clue.general] = last.get(clue.general), clue.subject
        if not again or earlier is None:
            yield clue
            continue
        same, later, other = again
        before, now = _moment(earlier), _moment(clue.subject)
        is_later = before and now and before[:-1] == now[:-1] and before < now
        yield replace(
            clue, general=same if earlier == clue.subject else later if is_later else other
        )


def _moment(words: str) -> tuple[str, int] | None:
    """A day with its month, or an hour with its half of the day."""
    period = pattern(r"<month>|[ap]\.?m\b").search(words)
    numbers = regex.findall(r"(?<![\d:.])\d+", words)
    if not period or len(numbers) != 1:
        return None
    is_hour = period[0][0] in "ap" and period[0].endswith("m")
    return period[0][:3], int(numbers[0]) % 12 if is_hour else int(numbers[0])


def _clue(
    rule: Mapping[str, Any], match: regex.Match[str], span: Span, context: Context
) -> Clue | None:
    is_tied = _is_tied(rule.get("tie"), match, span, context)
    if "unless" in rule and context.says(rule["unless"], span):
        is_tied = False
    if not (is_tied or rule.get("always_listed")):
        return None
    general = _filled(rule["general"], match, context)
    if general is None or _bare(general) == _bare(match["it"]):
        return None
    if general == "for some time":
        span = _whole_since(span, context)
    return Clue(
        span,
        rule["kind"],
        general,
        default="generalize" if is_tied else "keep",
        subject=" ".join(match["it"].lower().split()),
        fits=rule["fits"],
        is_left_out=not general,
        needs_others=rule.get("needs_others", False),
    )


def _whole_since(span: Span, context: Context) -> Span:
    """All of "ever since May last year", or what is left would tell of another time."""
    ever = context.before(r"\bever\s", span)
    year = context.after(r",?\s(?:of\s)?(?:last|this)\syear\b", span)
    return Span(ever.start() if ever else span.start, year.end() if year else span.end)


def _is_tied(tie: str | None, match: regex.Match[str], span: Span, context: Context) -> bool:
    if tie == "writer":
        return is_about_writer(context.text, match)
    if tie == "sentence":
        return context.is_personal(span)
    if tie == "someone":
        is_near = context.says(_SOMEONE_NEAR, span) or context.says(
            r"\A\W*<clipped_starts>\b", span
        )
        return context.is_first_person and is_near
    if tie == "event":
        return context.is_first_person and (context.is_past(span) or context.is_personal(span))
    if tie == "past":
        return context.is_first_person and context.is_past(span)
    return True


def _filled(template: str, match: regex.Match[str], context: Context) -> str | None:
    """`{name}` is that group of the match, and `{name()}` is what that function makes of it."""
    values = {
        field[0]: FUNCTIONS[field[1]](match, context)
        if field[2]
        else (match[field[1]] or "").lower()
        for field in _FIELD.finditer(template)
    }
    if None in values.values():
        return None
    return " ".join(_FIELD.sub(lambda field: values[field[0]] or "", template).split())


def _bare(words: str) -> list[str]:
    return [word for word in words.lower().split() if word not in ("a", "an", "the")]
