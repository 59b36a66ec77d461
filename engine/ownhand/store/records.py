"""What the store hands out: plain values that any thread may hold."""

import unicodedata
from dataclasses import dataclass, field

from ownhand.errors import InputError

_LONGEST_NAME = 100


@dataclass(frozen=True)
class Profile:
    name: str
    samples: int


@dataclass(frozen=True)
class Sample:
    id: int
    text: str = field(repr=False)
    source: str


def profile_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", storable(typed).strip())
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(c) == "Cc" for c in name):
        raise InputError(f"A profile's name must be one line of 1 to {_LONGEST_NAME} characters.")
    return name


def storable(text: str) -> str:
    """Half of a surrogate pair, as in an undecodable file name, has no UTF-8 form."""
    return text.encode("utf-8", "replace").decode()
