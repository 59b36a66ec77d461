"""JSON and JSON Lines: an export that is known, else any texts or objects with a field of text."""

from collections.abc import Iterator

import regex

from ownhand.importers.file import File, NotWriting, too_deep
from ownhand.importers.formats import mastodon, meta, slack, telegram, x
from ownhand.importers.harvest import Found
from ownhand.importers.limits import MOST_NESTING
from ownhand.importers.records import Record, field_key, field_kind, read_records
from ownhand.importers.values import list_at, parse_json, text_at
from ownhand_resources import words

_START = regex.compile(
    r'[\s\[]*+\{\s*+(?:"[^"\n]*+"\s*:|\})|\s*(?:\[\s*)++(?:"(?:\\.|[^"\\])*+"\s*[,\]]\s*(?:"|\Z)|\]\s*\Z|\Z)'
)


def recognizes(file: File) -> bool:
    is_named_so = file.suffix in (".json", ".jsonl", ".ndjson")
    return bool(_START.match(file.start)) or (
        is_named_so and file.start.lstrip().startswith(("[", "{", '"', "/", "`"))
    )


def read(file: File) -> Iterator[Found]:
    value = parse_json(file.text(), string_of=meta.repaired)
    for export in (mastodon, meta, telegram, slack, x):
        if export.holds(value):
            found: Iterator[Found] = export.read_posts(file, value)
            return found
    value = [value] if isinstance(value, str) else value
    records = list(_records(value, {}, 0, is_list_of_posts=True)) or _unnamed_records(value)
    if not records and value != []:
        raise NotWriting("none of its fields holds writing. Name that one “text”")
    return read_records(file, records)


def _records(
    value: object, outer: Record, depth: int, *, is_list_of_posts: bool
) -> Iterator[Record]:
    """An object takes the speaker and the date of those around it, unless it has its own."""
    if depth > MOST_NESTING:
        raise too_deep()
    if isinstance(value, list):
        for entry in value:
            if isinstance(entry, str) and is_list_of_posts:
                yield {**outer, "text": entry}
            else:
                yield from _records(entry, outer, depth + 1, is_list_of_posts=False)
    elif isinstance(value, dict):
        fields = _fields(value)
        kinds = {field_kind(name) for name in fields}
        fields |= {name: text for name, text in outer.items() if field_kind(name) not in kinds}
        lists = words("importing", "post_lists")
        is_post = any(field_kind(name) == "text" and isinstance(value[name], str) for name in value)
        if is_post:
            yield fields
        handed = {n: text for n, text in fields.items() if field_kind(n) in ("speaker", "date")}
        for name, inner in value.items():
            is_list = field_key(name) in lists
            # Within a post there is only what it quotes, and what others said to it.
            if isinstance(inner, list | dict) and not is_post:
                yield from _records(inner, handed, depth + 1, is_list_of_posts=is_list)


def _unnamed_records(value: object) -> list[Record]:
    """A list of objects, when no field has a name that is known."""
    lists = [list_at(inner) for inner in value.values()] if isinstance(value, dict) else []
    entries = max([list_at(value), *lists], key=len)
    return [_fields(entry) for entry in entries if isinstance(entry, dict)]


def _fields(entry: dict[str, object]) -> dict[str, str]:
    fields = {}
    for name, value in entry.items():
        if isinstance(value, str):
            fields[name] = value
        elif field_kind(name) == "speaker" and isinstance(value, dict):
            names = (text_at(value, key) for key in ("username", "screen_name", "name", "id"))
            fields[name] = next(filter(None, names), "")
        elif field_kind(name) in ("date", "speaker") and isinstance(value, int | float):
            fields[name] = str(value)
    return fields
