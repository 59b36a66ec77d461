"""Rows of a table or objects of JSON: which field is the writing, the date and the speaker."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

import regex

from ownhand.importers.cleaning import CleanedText, typed, whole
from ownhand.importers.dates import Dates
from ownhand.importers.file import File, NotWriting
from ownhand.importers.formats import discord, reddit, x
from ownhand.importers.harvest import Found, Reason
from ownhand.text.decoding import with_newlines
from ownhand_resources import table

Record = Mapping[str, str]

_SEPARATORS = regex.compile(r"\(.*\)|\[.*\]|[\W_]")
_PROSE = regex.compile(r"\p{L}\S*+\s+\S*\p{L}\S*+\s+\S*\p{L}")
_PLAINEST = ("text", "body", "content", "message")
_SAMPLED = 500
_UNNAMED = "(no name)"


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """`Full Text`, `full_text` and `fullText` are one name."""
    return _SEPARATORS.sub("", name[:200].casefold())


@lru_cache(maxsize=4096)
def field_kind(name: str) -> str | None:
    """`text`, `date`, `speaker` or `other`, for a name that is known."""
    return next((kind for kind in table("importing")["fields"] if _rank(name, kind)), None)


def is_prose(value: str) -> bool:
    return bool(_PROSE.search(value[:300]))


def read_records(file: File, records: Sequence[Record]) -> Iterator[Found]:
    names = list({name: None for record in records for name in record})
    keys = {field_key(name) for name in names}
    columns = _text_fields(names, records, is_export=reddit.owns(keys) or discord.owns(keys))
    if records and not columns:
        raise NotWriting("none of its columns or fields holds writing. Name that one “text”")
    own_words = _cleaner(keys)
    dated, named = _ranked(names, "date"), _ranked(names, "speaker")
    stamps = [_first(record, dated) for record in records]
    dates = Dates(stamps)
    has_speakers = any(_first(record, named) for record in records)
    is_open = _overlap(columns, records)
    titles = [name for name in names if field_key(name) == "title" and reddit.owns(keys)]
    for record, stamp in zip(file.each(records), stamps, strict=True):
        speaker = (_first(record, named) or _UNNAMED) if has_speakers else None
        for column in columns:
            text, title = with_newlines(record.get(column, "")), _first(record, titles)
            if text.strip() or title:
                cleaned = _dropped_whole(text) or own_words(text)
                if title:
                    reddit.add_title(cleaned, title)
                yield from cleaned.found(
                    file.name, dates[stamp], speaker, column if is_open else None
                )
    yield from dates.notes()


def _text_fields(names: list[str], records: Sequence[Record], *, is_export: bool) -> list[str]:
    def holds_prose(name: str) -> bool:
        values = [value for record in records[:_SAMPLED] if (value := record.get(name, "").strip())]
        return sum(map(is_prose, values)) > 0.3 * len(values)

    known = _ranked(names, "text")
    if known and is_export:
        return known[:1]
    prose = [name for name in known if holds_prose(name)]
    plain = [name for name in known if name in prose or field_key(name) in _PLAINEST]
    if prose and _overlap(plain, records):
        return prose
    return plain or [n for n in names[:_SAMPLED] if field_kind(n) is None and holds_prose(n)]


def _overlap(names: list[str], records: Sequence[Record]) -> bool:
    """Whether some record has two of them. Records of different shapes leave no doubt."""
    return len(names) > 1 and any(sum(n in record for n in names) > 1 for record in records)


def _cleaner(keys: set[str]) -> Callable[[str], CleanedText]:
    for export in (reddit, discord, x):
        if export.owns(keys):
            cleaner: Callable[[str], CleanedText] = export.own_words
            return cleaner
    return typed


def _dropped_whole(text: str) -> CleanedText | None:
    if reddit.is_deleted(text):
        return whole(text, Reason.DELETED)
    return whole(text, Reason.REPOST) if x.is_repost(text) else None


def _rank(name: str, kind: str) -> int:
    """From 1, in the order of the list; 0 if it is not there."""
    known: list[str] = table("importing")["fields"][kind].split()
    return known.index(key) + 1 if (key := field_key(name)) in known else 0


def _ranked(names: Iterable[str], kind: str) -> list[str]:
    return sorted((n for n in names if field_kind(n) == kind), key=lambda name: _rank(name, kind))


def _first(record: Record, names: list[str]) -> str:
    return next((value for name in names if (value := record.get(name, "").strip())), "")
