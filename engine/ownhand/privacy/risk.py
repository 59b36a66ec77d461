"""The linkability report, and its words. They never promise that a text cannot be linked."""

from dataclasses import dataclass, field

from ownhand.privacy.bands import Band
from ownhand.text.edits import Span


@dataclass(frozen=True)
class Pointer:
    """A word or a habit that points to the writer, and the places where it shows."""

    spans: tuple[Span, ...]
    reason: str = field(repr=False)


@dataclass(frozen=True)
class Risk:
    """How well a text's style links it to a writer. It says nothing of the content."""

    band: Band | None
    """None if the text or the profile is too short to judge. So then is `rank`."""
    rank: int | None
    """1 if the text is more like the writer than like any of the others."""
    among: int
    """The writer and the suspects; without suspects, twelve writers drawn from the cohort."""
    pointers: tuple[Pointer, ...] = field(repr=False)
    links_to_earlier: bool | None
    """None without an earlier post, or if either side is too short to judge."""
    _lines: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        return " ".join(self._lines)


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
