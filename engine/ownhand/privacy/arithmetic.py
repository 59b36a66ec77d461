"""Ages, times in a job, hours and gaps between dates. A small model guesses them, so we compute."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import TypeAlias

import regex

from ownhand.privacy.leaks.clue import pattern
from ownhand.privacy.tags import Tag
from ownhand_resources import table

Amounts: TypeAlias = Mapping[str, float]
"""By the name of a table of `quantities` in `stand_ins.toml`."""

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_DATE = r"""\b(?P<day><day>)(?:st|nd|rd|th)?(?:[ ]of)?[ ](?P<month><month>)
    | (?P<month><month>)\.?[ ](?:the[ ])?(?P<day><day>)(?:st|nd|rd|th)?\b"""
_HOUR = r"\b(?P<hour>\d\d?)(?:(?:[:.]\d\d)?[ ]?(?P<half>[ap])\.?m\b|(?<=0\d|1[3-9]|2[0-3]):\d\d)"
_YEARS_IN = {
    "month": 1 / 12,
    "mo": 1 / 12,
    "mth": 1 / 12,
    "week": 1 / 52,
    "wk": 1 / 52,
    "year": 1.0,
    "yr": 1.0,
    "decade": 10.0,
}
_DAY_BEGINS = 5


def amounts(text: str, tags: Sequence[Tag]) -> Iterator[Amounts]:
    """Those of each tag."""
    last: tuple[int | None, int] | None = None
    for tag in tags:
        words, found = tag.span.of(text).lower(), dict[str, float]()
        year = pattern(r"\b<year>").search(words)
        if tag.label == "date":
            if hour := pattern(_HOUR).search(words):
                hours = int(hour["hour"])
                hours = hours % 12 + 12 * (hour["half"] == "p") if hour["half"] else hours
                found["hours"] = (hours - _DAY_BEGINS) % 24
            if day := pattern(_DATE).search(words):
                first = date(2001, _MONTHS.split().index(day["month"][:3]) + 1, 1)
                now = int(year[0]) if year else None, first.toordinal() + int(day["day"])
                # Half a year apart, the year may have turned in between.
                if last and now[0] in (None, last[0]) and abs(now[1] - last[1]) < 180:
                    found["days"] = now[1] - last[1]
                last = now[0] or (last[0] if last else None), now[1]
        elif tag.label in ("age", "tenure") or regex.search(r"\bold\b|y/?o\b", words):
            years = date.today().year - int(year[0]) if year else _years(words, tag.label)
            if years is not None:
                found["years" if tag.label == "tenure" else "age"] = years
        yield found


def hint(known: Amounts) -> str:
    """Vague words that are true of the amounts."""
    phrases = (
        next((p for p, (low, high) in _quantities(name).items() if low <= value <= high), "")
        for name, value in known.items()
    )
    return ", ".join(filter(None, phrases))


def is_true(stand_in: str, known: Amounts, sentence: str) -> bool:
    """Whether each vague quantity of `stand_in` is true of the amounts, or is the writer's own."""
    return all(
        phrase in sentence.lower() or (name in known and low <= known[name] <= high)
        for name in table("stand_ins")["quantities"]
        for phrase, (low, high) in _quantities(name).items()
        if regex.search(rf"\b{phrase}", stand_in.lower())
    )


def _years(words: str, label: str) -> float | None:
    """None unless the words hold one number, and that is a count of time."""
    values = table("numbers")["cardinals"]
    digits = regex.findall(r"(?<![\d.])\d{1,3}(?:\.\d+)?(?!\d)", words)
    spelled = [values[word] for word in regex.findall(r"\p{L}+", words) if word in values]
    is_compound = len(spelled) == 2 and spelled[0] >= 20 and spelled[1] < 10
    numbers = [*map(float, digits), *([sum(spelled)] if is_compound else spelled)]
    if len(numbers) != 1 or regex.search(r"season|semester|term|day|grade", words):
        return None
    units = (
        years
        for unit, years in _YEARS_IN.items()
        if regex.search(rf"(?<!\p{{L}}){unit}s?\b", words)
    )
    # Only an age can do without its unit.
    unit = next(units, None if label == "tenure" else 1)
    return unit and float(numbers[0] * unit)


def _quantities(name: str) -> Mapping[str, tuple[float, float]]:
    found: Mapping[str, tuple[float, float]] = table("stand_ins")["quantities"][name]
    return found
