"""What reading gives: plain values that any thread may hold."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from ownhand.errors import InputError

_MOST_NAMED = 30
_LONGEST_EXCERPT = 1000


class Reason(StrEnum):
    """Why something was left out, in words for the user."""

    SPEAKER = "someone else wrote it"
    QUOTE = "a quotation"
    SIGNATURE = "a signature"
    FORWARD = "forwarded"
    REPOST = "a repost"
    CODE = "code"
    MENTION = "a mention or custom emoji"
    DELETED = "deleted"
    SPAM = "spam"
    REVIEWER = "a reviewer's tracked change"
    COMMENT = "a comment on the document"
    AUTOMATIC = "written by the software"
    LAYOUT = "page furniture"
    ATTACHMENT = "an attachment"
    NO_WORDS = "no words"
    LANGUAGE = "not English"
    TOO_LONG = "too long for one sample"
    DUPLICATE = "a duplicate"
    KNOWN = "already in the profile"
    NOT_WRITING = "a file that is not your writing"


@dataclass(frozen=True, slots=True)
class Item:
    """A piece of writing."""

    text: str = field(repr=False)
    source: str
    """The file's name; within a folder or a zip, its path from there."""
    date: datetime.date | None = None
    speaker: str | None = None
    """Who wrote it, where the file says so: a name, or `Name <address>`."""
    column: str | None = None
    """Its column, where several of a table could be the writing."""


@dataclass(frozen=True, slots=True)
class Dropped:
    text: str = field(repr=False)
    """How it begins."""
    source: str
    reason: Reason
    speaker: str | None = None

    def __post_init__(self) -> None:
        # A mailbox quotes many times more than it says.
        object.__setattr__(self, "text", self.text[:_LONGEST_EXCERPT])


@dataclass(frozen=True, slots=True)
class Note:
    """A doubt about a file, to follow “In NAME,”."""

    text: str


@dataclass(frozen=True, slots=True)
class Account:
    """The name of a speaker whom other files of the export know only by `id`."""

    id: str
    name: str


Found: TypeAlias = Item | Dropped | Note | Account


@dataclass(frozen=True, slots=True)
class Option:
    """One answer to “which speaker?” or “which column?”."""

    name: str
    count: int
    example: str = field(repr=False)


@dataclass(frozen=True)
class Findings:
    """Everything in the files, before any question is answered."""

    items: tuple[Item, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Harvest:
    kept: tuple[Item, ...]
    """Distinct texts. Writing that waits for a speaker or a column is not among them."""
    dropped: tuple[Dropped, ...]
    problems: tuple[str, ...]
    """One message for each file that could not be used."""
    notes: tuple[str, ...]
    """Doubts that cost no writing, such as dates that can be read in two ways."""
    speakers: tuple[Option, ...]
    """Most frequent first; empty unless there are several."""
    columns: tuple[Option, ...]
    needs_speaker: bool
    findings: Findings = field(repr=False)

    def choose(
        self,
        speakers: Sequence[str] = (),
        columns: Sequence[str] = (),
        known: Collection[str] = frozenset(),
    ) -> "Harvest":
        """The same files under other answers. `known` holds the texts already in the profile."""
        return sift(self.findings, speakers, columns, known)

    def require_speaker(self) -> None:
        if self.needs_speaker:
            raise InputError(
                f"Several people wrote this: {_listed(self.speakers)}. "
                "Say which is you with --speaker NAME. Nothing was added."
            )

    def count(self, *reasons: Reason) -> int:
        return sum(dropped.reason in reasons for dropped in self.dropped)

    def reasons(self) -> list[tuple[Reason, int]]:
        """Most frequent first."""
        return Counter(dropped.reason for dropped in self.dropped).most_common()


def sift(
    findings: Findings,
    speakers: Sequence[str] = (),
    columns: Sequence[str] = (),
    known: Collection[str] = frozenset(),
) -> Harvest:
    all_columns = _options((item.column, item) for item in findings.items)
    own_columns = _matching(columns, all_columns, "column")
    items = [item for item in findings.items if item.column is None or item.column in own_columns]
    # Someone whose every message was dropped still took part, and may be the user.
    spoken: list[Item | Dropped] = [*findings.items, *findings.dropped]
    all_speakers = _options((piece.speaker, piece) for piece in spoken)
    own_speakers = _matching(speakers, all_speakers, "speaker")
    is_open = len(all_speakers) > 1 and not own_speakers
    kept: dict[str, Item] = {}
    dropped = list(findings.dropped)
    for item in items:
        if item.speaker is not None and is_open:
            continue
        if item.speaker is not None and own_speakers and item.speaker not in own_speakers:
            dropped.append(Dropped(item.text, item.source, Reason.SPEAKER))
        elif item.text in kept:
            dropped.append(Dropped(item.text, item.source, Reason.DUPLICATE))
        elif item.text in known:
            dropped.append(Dropped(item.text, item.source, Reason.KNOWN))
        else:
            kept[item.text] = item
    return Harvest(
        kept=tuple(kept.values()),
        dropped=tuple(dropped),
        problems=(*findings.problems, *_unanswered(findings.items, own_columns)),
        notes=findings.notes,
        speakers=all_speakers if len(all_speakers) > 1 else (),
        columns=all_columns,
        needs_speaker=is_open,
        findings=findings,
    )


def _options(named: Iterable[tuple[str | None, Item | Dropped]]) -> tuple[Option, ...]:
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for name, item in named:
        if name is not None:
            counts[name] += isinstance(item, Item)
            examples.setdefault(name, item.text)
    return tuple(Option(name, count, examples[name]) for name, count in counts.most_common())


def _matching(typed: Sequence[str], options: Sequence[Option], noun: str) -> set[str]:
    """A name as listed; failing that in any letter case, or either half of `Name <address>`."""
    names = {option.name for option in options}
    chosen = set()
    for name in typed if names else ():
        wanted = folded(name)
        found = {name} & names or {other for other in names if wanted in _aliases(other)}
        if not found:
            raise InputError(f"There is no {noun} “{name}”. There is: {_listed(options)}.")
        if len({folded(other.rpartition(" <")[2]) for other in found}) > 1:
            alike = _listed([option for option in options if option.name in found])
            raise InputError(f"“{name}” could be {alike}. Give each one that you mean in full.")
        chosen |= found
    return chosen


def _aliases(name: str) -> set[str]:
    person, _, address = name.removesuffix(">").rpartition(" <")
    return {folded(alias) for alias in (name, person, address) if alias}


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def _unanswered(items: Sequence[Item], chosen: set[str]) -> list[str]:
    tables: dict[str, dict[str, None]] = {}
    for item in items:
        if item.column is not None:
            tables.setdefault(item.source, {})[item.column] = None
    return [
        f"Cannot tell which column of {source} is your writing: "
        f"{', '.join(f'“{name}”' for name in names)}. Choose one (--column NAME)."
        for source, names in tables.items()
        if chosen.isdisjoint(names)
    ]


def _listed(options: Sequence[Option]) -> str:
    named = ", ".join(f"“{option.name}” ({option.count:,})" for option in options[:_MOST_NAMED])
    more = len(options) - _MOST_NAMED
    return f"{named} and {more:,} more" if more > 0 else named
