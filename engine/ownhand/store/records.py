"""What the store hands out: plain values that any thread may hold."""

import datetime
import hashlib
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from ownhand.errors import InputError
from ownhand.text.draft_files import Origin
from ownhand.text.surrogates import without_surrogates

KEY_UPGRADED = "The upgrade has replaced the store's recovery key, and the old one no longer works."
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Profile:
    name: str
    samples: int


@dataclass(frozen=True, slots=True)
class Sample:
    id: int
    text: str = field(repr=False)
    source: str
    date: datetime.date | None = None
    is_excluded: bool = False
    """It is kept, but nothing is learned from it."""


class NewSample(NamedTuple):
    text: str
    source: str
    date: datetime.date | None = None
    is_excluded: bool = False


@dataclass(frozen=True)
class Filter:
    text: str = field(default="", repr=False)
    """Taken literally, in any letter case."""
    source: str | None = None
    since: datetime.date | None = None
    until: datetime.date | None = None

    def matches(self, sample: Sample) -> bool:
        """Both dates are inclusive, and a sample with no date lies in no period."""
        if self.source is not None and sample.source != self.source:
            return False
        if self.since and (sample.date is None or sample.date < self.since):
            return False
        if self.until and (sample.date is None or sample.date > self.until):
            return False
        return not self.text or _folded(self.text) in _folded(sample.text)


@dataclass(frozen=True)
class Draft:
    key: str
    text: str = field(repr=False)
    origin: Origin | None = None
    is_assisted: bool = False
    """Ownhand wrote or changed some of it."""


@dataclass(frozen=True)
class Version:
    """A draft at one moment."""

    key: str
    text: str = field(repr=False)
    saved_at: datetime.datetime


def profile_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", without_surrogates(typed).strip())
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(c) == "Cc" for c in name):
        raise InputError(f"A profile's name must be one line of 1 to {_LONGEST_NAME} characters.")
    return name


def opening(text: str, length: int = 70) -> str:
    """How a text begins, on one line."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def digest(text: str) -> bytes:
    return hashlib.sha256(without_surrogates(text).strip().encode()).digest()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold()).replace("’", "'")
