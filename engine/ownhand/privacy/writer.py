"""Who posts, and what they are told about the limits of the check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ownhand.style.style import Style

CHECK_LIMITS = (
    "The check can miss details. It cannot hide your account, the time you post, a work device or "
    "network, or facts that few people know."
)
LIMITS = f"This makes linking harder and does not prevent it. {CHECK_LIMITS}"
NO_REPORT = "There is no report on style without a profile of your writing."
NOT_ENGLISH = "This does not look like English: rely only on the identifiers and hidden marks."


@dataclass(frozen=True)
class Writer:
    """Who posts, and whom they hide among."""

    style: "Style | None" = field(default=None, repr=False)
    suspects: "Sequence[Style]" = field(default=(), repr=False)
    terms: Sequence[str] = field(default=(), repr=False)
    earlier: Sequence[str] = field(default=(), repr=False)
    """Posts that this one must not link to."""
    name: str | None = field(default=None, repr=False)
    """Of the profile that `style` is from."""
    other_styles: "Mapping[str, Style]" = field(default_factory=dict, repr=False)
    """The writer's other profiles, by name. The verdict is that of the worst."""
    obstacle: str = field(default=NO_REPORT, repr=False)
    """Why there is no style, if there is none."""


def is_checkable(text: str) -> bool:
    """Whether it is English, as the rules for names and the report on style need."""
    from ownhand.privacy.marks import Unmarked
    from ownhand.text.language import is_english

    return is_english(Unmarked(text).text)


def check_notes(text: str) -> tuple[str, ...]:
    return (CHECK_LIMITS,) if is_checkable(text) else (NOT_ENGLISH, CHECK_LIMITS)
