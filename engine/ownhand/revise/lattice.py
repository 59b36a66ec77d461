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
    """Empty for a swap of words, whose `old` and `new` are then the words."""
    old: tuple[str, ...]
    """The variant that each edit replaces."""
    new: str
    edits: tuple[Edit, ...]
    """One edit, or all those that make a convention hold throughout the text."""
    family: str = "surface"

    @property
    def is_convention(self) -> bool:
        return bool(self.habit) and habits()[self.habit].whole_text

    @property
    def is_swap(self) -> bool:
        """A rule knows where it applies. A swap is a guess, which the models must confirm."""
        return not self.habit

    @property
    def is_correction(self) -> bool:
        """A slip, a chat spelling or a "lol" gives a writer away, and goes at any price."""
        if self.is_swap:
            return False
        habit, old = habits()[self.habit], self.old[0]
        spells_out = habit.kind == "abbreviation" and old in habit.casual
        return spells_out or old in habit.sloppy or (self.habit, self.new) == ("laughter", "none")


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
            is_convention = options[index].is_convention
            if options[index].site != options[other].site and not (is_apart and is_convention):
                found[index].add(other)
                found[other].add(index)
    return found
