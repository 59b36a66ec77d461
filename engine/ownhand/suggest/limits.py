"""What is never suggested: secrets, long runs of the samples, and the words of the user's list."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

import regex

from ownhand.errors import InputError
from ownhand.text import identifiers
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.sentences import sentences
from ownhand_resources import words

Finder: TypeAlias = Callable[[str], Iterable[Span]]

VERBATIM_WORDS = 8
_READ_CHARACTERS = 400
_WORD = regex.compile(r"\w+(?:'\w+)*|\p{Extended_Pictographic}")
_NUMBER = regex.compile(r"\d{3}")
_PASSWORD = regex.compile(
    r"""(?<!\S)(?=\S{6})
    (?: (?=\S*\d)(?=\S*\p{L})(?!\W*[\d.,]+-?\p{Ll}{1,6}\W*(?!\S))
      | (?=\S*?\w[!@\#$%^&*_+=~]+\w)
      | (?=(?:\S*?\p{Ll}\p{Lu}){2})
    )\S+""",
    regex.VERBOSE,
)
_PLAIN = (identifiers.EMAIL, identifiers.URL, identifiers.HANDLE, identifiers.LONG_NUMBER)


@dataclass(frozen=True)
class Lists:
    keep: tuple[str, ...] = field(default=(), repr=False)
    """Offered as written, and left so by the revision of a continuation."""
    never: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def checked(cls, keep: Iterable[str], never: Iterable[str]) -> "Lists":
        both = [
            (entries,) if isinstance(entries, str) else tuple(entries) for entries in (keep, never)
        ]
        if not all(isinstance(entry, str) for entries in both for entry in entries):
            raise InputError("The words to keep, or never to suggest, must be strings.")
        return cls(*both)


def without_secrets(sample: str, find_private: Finder) -> str:
    """Whole sentences go, since the rest of an address stands beside what a rule finds of it."""
    found = [
        Span(*m.span()) for rule in (*_PLAIN, _PASSWORD, _cue()) for m in rule.finditer(sample)
    ]
    if not (found := [*found, *find_private(sample)]):
        return sample
    secret = [span for span in sentences(sample) if any(map(span.overlaps, found))]
    gaps = apply_edits(sample, [Edit(span, "\0", "", "") for span in secret])
    return "\n".join(filter(None, map(str.strip, gaps.split("\0"))))


class Limits:
    def __init__(self, lists: Lists) -> None:
        self._never = {run for entry in lists.never if (run := _words(entry))}
        self._kept = [_words(entry) for entry in lists.keep]
        self._verbatim: set[int] = set()

    def add_sample(self, sample: str) -> None:
        self._verbatim.update(map(hash, _runs(_words(sample), VERBATIM_WORDS)))

    def allows(self, prefix: str, added: str) -> bool:
        """Words that the user has typed count too, or Tab after Tab would copy a sample."""
        before = prefix[-_READ_CHARACTERS:]
        old, new = _words(before), _words(before + added)
        first = len(old) - (old != new[: len(old)])

        def touched(size: int) -> Iterator[tuple[str, ...]]:
            return _runs(new[max(0, first - size + 1) :], size)

        if any(run in touched(len(run)) for run in self._never):
            return False
        copied = [run for run in touched(VERBATIM_WORDS) if hash(run) in self._verbatim]
        numbers = [run for run in touched(1) if _NUMBER.search(run[0])]
        return all(
            any(run in _runs(entry, len(run)) for entry in self._kept) for run in copied + numbers
        )


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(unicodedata.normalize("NFC", text).casefold().replace("’", "'")))


def _runs(items: Sequence[str], size: int) -> Iterator[tuple[str, ...]]:
    return (tuple(items[start : start + size]) for start in range(len(items) - size + 1))


@cache
def _cue() -> regex.Pattern[str]:
    """A word that announces a secret, and what follows it even on a later line."""
    cues = "|".join(cue.replace("_", " ?") for cue in sorted(words("suggest", "secret_cues")))
    return regex.compile(rf"(?i)\b(?:{cues})s?\b(?:[^.!?\n]{{0,40}}[:=]\s*\S+)?")
