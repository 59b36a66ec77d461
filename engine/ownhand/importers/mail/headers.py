"""The lines that a mail program writes above an earlier mail, found by their shape.

Their words are in the language of the program, so no list of them could be whole.
"""

from collections.abc import Iterator

import regex

from ownhand.importers.phrases import is_foreign, is_unknown, phrase
from ownhand.text.edits import Span
from ownhand.text.lexicon import WORD, entry

_ADDRESS = r"[^\s<>()\[\]@]{1,100}@[\w-]{1,60}\.[\w.-]{1,100}"
_HAS_ADDRESS = regex.compile(_ADDRESS)
_BRACKETED_ADDRESS = regex.compile(rf"[<(\[]\s?(?:mailto:)?{_ADDRESS}")
_TIME = regex.compile(r"(?<![\d.:])\d\d?[:.h]\d\d(?![\d/-]|\.\d{4})")
_DATE = regex.compile(r"(?<!\d)(?:(?:19|20|25)\d\d|\d\d?[./-] ?\d\d?[./-] ?\d\d)(?!\d)")
_NUMBER = regex.compile(r"\d+")
_FIELD = regex.compile(
    r"[>\s\p{Cf}]*+\*?(?P<label>[\p{L}\p{M}]{1,20}(?:[ -][\p{L}\p{M}]{1,20}){0,2})\.?"
    r"[\p{Zs}\p{Cf}]{0,8}\*?[:：](?!//)\*?\s*(?P<value>.*)"
)
_LOWER_CASE_WORD = regex.compile(r"(?<![\w'’.@-])\p{Ll}{4}")
_RULE = regex.compile(r"[\s\p{Cf}]*+(?:[-_=—─]{2,}+(?:.{0,80}[-_=—─]{2})?)\s*")
_TITLED_RULE = regex.compile(r"[\s\p{Cf}]*+[-_=—─]{2,}+ ?\p{L}.{0,80}[-_=—─]{2}\s*")
_LONG_RULE = regex.compile(
    r"[\s\p{Cf}]*+-{4,}+ ?(?P<title>\p{L}++(?: [\p{L}'’]++){1,4}|[^\P{L}\p{Latin}]++) ?-{4}"
)
_COLON_AT_END = regex.compile(r"[:：][\s\p{Cf}]*$")
_NO_NAMES = regex.compile(rf"{_ADDRESS}|\p{{Lu}}\w+|\d\S*|\b[ap]\.?m\b")
_QUOTED = regex.compile(r" {0,3}>")
_MOST_FIELDS, _MOST_LOOSE_LINES, _LONGEST_DATE, _LONGEST_LINE = 8, 2, 70, 400


def earlier_mails(text: str) -> Iterator[tuple[Span, bool]]:
    """Each header or attribution with its lead-in, and whether “>” marks the mail under it."""
    lines = text.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    lines = [line[:_LONGEST_LINE] for line in lines]
    done = 0
    for number, line in enumerate(lines):
        if number < done or (":" not in line and "：" not in line and "--" not in line):
            continue
        if _QUOTED.match(line):
            continue
        after = _next_written(lines, number)
        is_marked = after is not None and bool(_QUOTED.match(lines[after]))
        if _opens_header(lines, number) or (_is_foreign_rule(line) and not is_marked):
            yield Span(starts[max(_lead_in(lines, number), done)], len(text)), False
            return
        if after is not None and is_marked and _leads_in(lines, number, after):
            first = number
        elif (start := _attribution(lines, number, is_marked=is_marked)) is not None:
            first = max(start, done)
        else:
            continue
        done = number + 1
        yield Span(starts[first], starts[done] - 1), is_marked


def _opens_header(lines: list[str], first: int) -> bool:
    """“From: Ben”, “Sent: 3 March 2025” and so on, in any order."""
    fields = _fields(lines, first)
    labels, values = [*fields], [*fields.values()]
    if len(fields) < 2:
        return False
    has_date, has_address = any(map(_is_date, values)), any(map(_HAS_ADDRESS.search, values))
    is_from = [bool(phrase("mail_from").fullmatch(label)) for label in labels]
    is_known = [bool(phrase("mail_field").fullmatch(label)) for label in labels]
    if is_from[0]:
        return has_date or any(is_known)
    before = _previous_written(lines, first)
    rule = "" if before is None else lines[before]
    if (is_known[0] and any(is_from)) or _TITLED_RULE.fullmatch(rule):
        return has_address or (has_date and any(is_from))
    if is_unknown(labels[0]) and _HAS_ADDRESS.search(values[0]) and has_date:
        return True
    # “Who”, “When” and “Where” make an invitation, and “Ben”, “Ana” and “Cy” a list of jobs.
    strange = sum(any(map(is_unknown, WORD.findall(label))) for label in labels)
    if not is_foreign(labels[0]) or labels[0].isupper() or strange < len(labels) / 2:
        return False
    is_long = len(fields) > 2 or bool(_RULE.fullmatch(rule))
    is_dated = any(_is_date(value) and _DATE.search(value) for value in values)
    has_people = sum(not _LOWER_CASE_WORD.search(value) for value in values) > 1
    is_unlike_english = not "".join(labels).isascii()
    has_sender = _HAS_ADDRESS.search(values[0]) or (has_people and is_unlike_english)
    return (has_date and has_address) or (is_long and (is_dated or bool(has_sender)))


def _fields(lines: list[str], first: int) -> dict[str, str]:
    """A list of addresses may run on. Some programs leave an empty line after every field."""
    fields: dict[str, str] = {}
    label, gap, usual_gap = "", 0, None
    for line in lines[first : first + _MOST_FIELDS * (_MOST_LOOSE_LINES + 1)]:
        if field := _FIELD.fullmatch(line):
            if field["label"] in fields or usual_gap not in (None, gap):
                break
            usual_gap = gap if fields else None
            label, gap = field["label"], 0
            fields[label] = field["value"]
        elif fields and "@" in line and not gap:
            fields[label] += f" {line}"
        elif fields and not _says(line.lstrip("> ")) and gap < _MOST_LOOSE_LINES:
            gap += 1
        else:
            break
    return fields


def _is_date(value: str) -> bool:
    has_day = _TIME.search(value) or (_DATE.search(value) and len(_NUMBER.findall(value)) > 1)
    return len(value) <= _LONGEST_DATE and bool(has_day) and "@" not in value


def _is_foreign_rule(line: str) -> bool:
    """“----- Original message -----” in another language. A phone puts the header right after."""
    rule = _LONG_RULE.match(line)
    return bool(rule and is_foreign(rule["title"]) and not entry(rule["title"].split()[0]).marks)


def _lead_in(lines: list[str], header: int) -> int:
    before = _previous_written(lines, header)
    if before is not None and (_RULE.fullmatch(lines[before]) or _is_notice(lines[before])):
        return before
    return header


def _leads_in(lines: list[str], number: int, quotation: int) -> bool:
    """A line such as “Begin forwarded message:”, above a header that is itself quoted."""
    line = lines[number]
    return bool(_TITLED_RULE.fullmatch(line)) or (
        _is_notice(line) and _opens_header(lines, quotation)
    )


def _is_notice(line: str) -> bool:
    return bool(_COLON_AT_END.search(line)) and is_foreign(line)


def _attribution(lines: list[str], last: int, *, is_marked: bool) -> int | None:
    """The first line of “On 3 March, Ben <ben@example.org> wrote:”, which may be wrapped."""
    if not _COLON_AT_END.search(lines[last]):
        return None
    first = last
    while last - first < _MOST_LOOSE_LINES and not _DATE.search(" ".join(lines[first : last + 1])):
        if not first or not lines[first - 1].strip() or _QUOTED.match(lines[first - 1]):
            break
        first -= 1
    if not _DATE.search(" ".join(lines[first : last + 1])):
        first = last
    line = " ".join(lines[first : last + 1])
    has_address = bool(_BRACKETED_ADDRESS.search(line))
    has_date, has_time = bool(_DATE.search(line)), bool(_TIME.search(line))
    # Names, months and numbers apart, the words of a program are few or not English.
    rest = _NO_NAMES.sub(" ", line)
    is_typed = len(WORD.findall(rest)) > 1 and not is_foreign(rest)
    if is_marked:
        return first if (has_address or has_date) and not is_typed else None
    is_sure = has_date and (has_address or (has_time and is_foreign(rest)))
    return first if is_sure and not is_typed else None


def _next_written(lines: list[str], number: int) -> int | None:
    return next(
        (n for n in range(number + 1, min(number + 5, len(lines))) if _says(lines[n])), None
    )


def _previous_written(lines: list[str], number: int) -> int | None:
    return next((n for n in range(number - 1, max(number - 4, -1), -1) if _says(lines[n])), None)


def _says(line: str) -> bool:
    return bool(line.strip(" \t\xa0\ufeff"))
