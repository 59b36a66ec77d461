"""The candidate edits of a search: at each site, at most one option is taken."""

from collections.abc import Sequence
from dataclasses import dataclass

from ownhand.style.habits.choice import habits
from ownhand.text.edits import Edit


@dataclass(frozen=True)
class Option:
    text: int
    """Which of the texts being revised together."""
    site: int
    habit: str
    old: tuple[str, ...]
    """The variant that each edit replaces."""
    new: str
    edits: tuple[Edit, ...]
    """One edit, or all those that make a convention hold throughout the text."""


def conflicts(options: Sequence[Option]) -> list[set[int]]:
    """For each option, those of other sites that would edit the same characters."""
    placed = sorted(
        (option.text, edit.span, index)
        for index, option in enumerate(options)
        for edit in option.edits
    )
    found: list[set[int]] = [set() for _ in options]
    for position, (text, span, index) in enumerate(placed):
        for later in range(position + 1, len(placed)):
            other_text, other_span, other = placed[later]
            if other_text != text or not span.touches(other_span):
                break
            # Neighbouring conventions, such as a space and then a capital, do not interfere.
            is_apart = not span.overlaps(other_span) and span != other_span
            is_convention = habits()[options[index].habit].whole_text
            if options[index].site != options[other].site and not (is_apart and is_convention):
                found[index].add(other)
                found[other].add(index)
    return found
