"""Dates as any locale writes them. The order of day and month is settled for a file as a whole."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import regex

from ownhand.importers.harvest import Note
from ownhand_resources import table

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_ISO = regex.compile(r"([12]\d{3})-?(\d\d)-?(\d\d)(?=$|[T ]|\d{6}$)")
_TIME = regex.compile(
    r"(?<!\d)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?i:\s?[ap]\.?\s?m\b\.?)?"
    r"(?: ?(?:GMT|UTC)?[+-]\d\d:?\d\d)?(?: \(.*\))?"
)
_NUMERIC = regex.compile(r"(?<!\d)(\d{1,4})([-/.年년]) ?(\d{1,2})[-/.月월] ?(\d{1,4})(?!\d)")
_NUMBER = regex.compile(r"\d{1,19}(?:[.,]\d+)?(?:[eE]\+?\d\d?)?")
_DIGITS = regex.compile(r"\d+")
_DIRECTION_MARKS = regex.compile(r"\p{Cf}")
_LONGEST = 80
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_BUDDHIST_ERA = 543

Readings = tuple[date | None, date | None]
"""With the day first, and with the month first."""


class Dates:
    """The dates of one file. One that stays in doubt is left empty, and a note says why."""

    def __init__(self, values: Sequence[str]) -> None:
        self._readings = {value: _readings(value) for value in dict.fromkeys(values)}
        both = self._readings.values()
        self._is_day_first = any(first and not second for first, second in both)
        self._is_month_first = any(second and not first for first, second in both)

    def __getitem__(self, value: str) -> date | None:
        first, second = self._readings[value]
        if first == second or not first or not second:
            return first or second
        if self._is_day_first == self._is_month_first:
            return None
        return first if self._is_day_first else second

    def notes(self) -> Iterator[Note]:
        lost = [value for value in self._readings if value.strip() and not self[value]]
        if ambiguous := next((value for value in lost if any(self._readings[value])), None):
            yield Note(
                f"nothing shows whether the day or the month comes first in “{ambiguous}”, "
                "so such samples have no date. Dates like 2024-03-01 are never in doubt"
            )
        if unread := next((value for value in lost if not any(self._readings[value])), None):
            yield Note(f"“{unread[:_LONGEST]}” is not a date, so such samples have none")


def single_date(value: object) -> date | None:
    first, second = _readings(str(value))
    return (first or second) if first == second or not first or not second else None


def _readings(value: str) -> Readings:
    value = _DIRECTION_MARKS.sub("", value[:_LONGEST]).strip().lstrip("'")
    if (iso := _ISO.match(value)) and (day := _date(*iso.groups())):
        return day, day
    if _NUMBER.fullmatch(value):
        day = _counted(float(value.replace(",", ".")))
        return day, day
    value = _TIME.sub(" ", value)
    if not (numeric := _NUMERIC.search(value)):
        day = _worded(value)
        return day, day
    first, mark, second, third = numeric.groups()
    if len(first) == 4:
        day = _date(first, second, third)
        return day, day
    day_first, month_first = _date(third, second, first), _date(third, first, second)
    # No locale puts the month first and uses dots.
    return (day_first, day_first) if mark == "." and day_first else (day_first, month_first)


def _date(year: str, month: str | int, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 70 else 1900
    elif number > 2400:
        number -= _BUDDHIST_ERA
    with suppress(ValueError, OverflowError):
        return date(number, int(month), int(day)) if 1900 <= number < 2200 else None
    return None


def _counted(number: float) -> date | None:
    """A spreadsheet's days, or Unix time in seconds or any thousandth of them."""
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(days=int(number))
    for unit in (1, 10**3, 10**6, 10**9):
        if 10**8 < number / unit < 5 * 10**9:
            return _UNIX_EPOCH + timedelta(seconds=number / unit)
    return None


@lru_cache(maxsize=100_000)
def _worded(value: str) -> date | None:
    """A date with the name of its month. Without their times, the dates of a file repeat."""
    if len(_DIGITS.findall(value)) < 2:
        return None
    found: datetime | None = _parser().get_date_data(value).date_obj
    return found.date() if found and 1900 <= found.year < 2200 else None


@cache
def _parser() -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=table("importing")["date_languages"].split(),
        use_given_order=True,
        try_previous_locales=False,
        settings={"PARSERS": ["absolute-time"], "STRICT_PARSING": True},
    )
