"""Parses JSON, and reads into it without trusting its shape."""

import json
from collections.abc import Callable

import regex

from ownhand.importers.file import Refusal, too_deep

_VALUE = regex.compile(r"\S")
_LONGEST_WORD = len("false")


def at(value: object, *keys: str) -> object:
    """What lies under `keys`, in any letter case, or None."""
    for key in keys:
        if not isinstance(value, dict):
            return None
        if key in value:
            value = value[key]
        else:
            value = next((value[name] for name in value if name.lower() == key.lower()), None)
    return value


def text_at(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return found if isinstance(found, str) else ""


def list_at(value: object, *keys: str) -> list[object]:
    found = at(value, *keys)
    return found if isinstance(found, list) else []


def unescaped(text: str) -> str:
    """Reddit and X escape only these three, so any other entity is as the writer typed it."""
    return text.replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")


def parse_json(text: str, start: int = 0, string_of: Callable[[str], str] = str) -> object:
    """One value, or a list of the values of JSON Lines. `string_of` gets each string field."""

    def fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
        return {key: string_of(it) if isinstance(it, str) else it for key, it in pairs}

    decoder = json.JSONDecoder(strict=False, parse_int=_integer, object_pairs_hook=fields)
    values = []
    try:
        while following := _VALUE.search(text, start):
            value, start = decoder.raw_decode(text, following.start())
            values.append(value)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not text[error.pos + _LONGEST_WORD :].strip():
            where = f"line {error.lineno:,}, column {error.colno:,}"
            raise Refusal(f"it is cut short, or not valid JSON at its end: {where}") from None
        raise Refusal(f"it is not valid JSON at line {error.lineno:,}: {error.msg}") from None
    return values[0] if len(values) == 1 else values


def _integer(digits: str) -> int | float:
    # Python refuses to read an integer of thousands of digits.
    return int(digits) if len(digits) < 100 else float(digits)
