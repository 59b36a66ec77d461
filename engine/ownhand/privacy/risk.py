"""The linkability report, and its words. They never promise that a text cannot be linked."""

from dataclasses import dataclass, field

from ownhand.privacy.bands import BANDS, Band
from ownhand.text.edits import Span


@dataclass(frozen=True)
class Pointer:
    """A word or a habit that points to the writer, and the places where it shows."""

    spans: tuple[Span, ...]
    reason: str = field(repr=False)


@dataclass(frozen=True)
class Risk:
    """The answer to "is it me?": how well a text links to a writer. Spans count in `text`."""

    text: str = field(repr=False)
    report: str = field(default="", repr=False)
    """In plain words, or why there is nothing to judge by."""
    band: Band | None = None
    """None if the text or the profile is too short to judge. So then is `rank`."""
    rank: int | None = None
    """1 if the text is more like the writer than like any of the others."""
    among: int = 0
    """The writer and the suspects, or without suspects twelve of the cohort. 0 with no profile."""
    pointers: tuple[Pointer, ...] = field(default=(), repr=False)
    subject_words: tuple[Pointer, ...] = field(default=(), repr=False)
    """Uncommon nouns and names that the profile has too. No rewording hides them."""
    has_earlier: bool = False
    links_to_earlier: bool | None = None
    """None without an earlier post, or if either side is too short to judge."""
    profile: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.report

    @property
    def risk(self) -> "Risk | None":
        """Itself, or None if there was no profile to judge by, or the text is not English."""
        return self if self.among else None

    @property
    def severity(self) -> tuple[int, int]:
        """Only for finding the worst of several."""
        return (BANDS.index(self.band), -self.rank) if self.band and self.rank else (-1, 0)


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
