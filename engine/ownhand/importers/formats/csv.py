"""Tables, as spreadsheets and exports save them: any separator, under any title rows."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import regex

from ownhand.importers.file import File, Refusal
from ownhand.importers.harvest import Found
from ownhand.importers.limits import MOST_FILE_BYTES
from ownhand.importers.records import Record, field_kind, is_prose, read_records

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
_ONE_COLUMN = "\x1f"
_END = "\x1e"
_HEADING = regex.compile(r"[#\w][\w .()/#-]{0,40}")
_SAMPLED_ROWS = 40

csv.field_size_limit(MOST_FILE_BYTES)


@dataclass(frozen=True)
class _Layout:
    separator: str
    is_padded: bool
    """A space follows each separator."""
    first: int
    """The row of the header, or the first row of a table without one."""
    header: list[str]
    has_header: bool
    known: int
    """How many of the headings have a known name."""
    regularity: float
    """The share of the rows below that are as wide as the header."""


def recognizes(file: File) -> bool:
    if file.suffix in (".csv", ".tsv"):
        return True
    layout = _layout(file.start)
    headings = [cell for cell in layout.header if cell]
    if len(headings) < 2 or layout.separator == "|" or not all(map(_HEADING.fullmatch, headings)):
        return False
    has_text = any(field_kind(heading) == "text" for heading in headings)
    is_named = layout.known >= 2 or (has_text and not layout.is_padded)
    return is_named and layout.regularity > (0.5 if has_text else 0.9)


def read(file: File) -> Iterator[Found | None]:
    text, layout = file.text(), _layout(file.start)
    names = _names(layout.header if layout.has_header else [""] * len(layout.header))
    # The reader would close an open quotation mark silently. Then it swallows this last row.
    rows = csv.reader(
        io.StringIO(f"{text}\n{_END}"),
        delimiter=layout.separator,
        skipinitialspace=layout.is_padded,
    )
    records: list[Record] = []
    line = 1
    for number, row in enumerate(rows):
        if row == [_END]:
            break
        if row and row[-1].endswith(_END):
            raise Refusal(f"it is cut short: a quotation mark in line {line:,} is never closed")
        is_header = layout.has_header and [cell.strip() for cell in row] == layout.header
        if number >= layout.first and not is_header and any(cell.strip() for cell in row):
            if any(cell.strip() for cell in row[len(names) :]):
                raise Refusal(
                    f"line {line:,} has more cells than the table has columns. A text with a "
                    f"{_SEPARATORS[layout.separator]} in it needs quotation marks around it"
                )
            records.append(dict(zip(names, row, strict=False)))
        line = rows.line_num + 1
        yield None
    yield from read_records(file, records)


def _names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(header, 1):
        name = heading or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)


def _layout(start: str) -> _Layout:
    layouts = [layout for separator in _SEPARATORS for layout in _layouts(start, separator)]
    best = max(
        layouts,
        key=lambda it: (
            it.known,
            it.regularity > 0.5,
            len(it.header) > 1,
            -it.first,
            len(it.header),
        ),
        default=_Layout(",", False, 0, [], False, 0, 0.0),
    )
    return best if len(best.header) > 1 else replace(best, separator=_ONE_COLUMN)


def _layouts(start: str, separator: str) -> Iterator[_Layout]:
    """One for each row that could be the header."""
    reader = csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in islice(reader, _SAMPLED_ROWS)]
    for number, row in enumerate(rows):
        headings = [cell for cell in row if cell]
        if not headings or row[0].lower().startswith("sep="):
            continue
        below = [other for other in rows[number + 1 :] if any(other)]
        # A title fills one cell of a row that may be padded to the table's width.
        is_title = len(headings) == 1 and sum(sum(map(bool, r)) > 1 for r in below) > len(below) / 2
        regularity = sum(len(other) == len(row) for other in below) / len(below) if below else 0.0
        known = sum(bool(_HEADING.fullmatch(cell) and field_kind(cell)) for cell in headings)
        is_over_numbers = bool(below) and _has_number(below[0]) and not _has_number(row)
        has_header = known > 0 or is_over_numbers or not any(map(is_prose, row))
        is_padded = f"{separator} ".join(row[:2]) in start.replace('"', "") and len(row) > 1
        regularity *= not is_title
        yield _Layout(separator, is_padded, number, row, has_header, known, regularity)


def _has_number(row: list[str]) -> bool:
    return any(cell[:1].isdigit() and not is_prose(cell) for cell in row)
