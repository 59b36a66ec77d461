"""A change that the sampler may take. At each site it takes one candidate, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from ownhand.revise.guard.exact import spelled_out
from ownhand.revise.guard.judgement import SURE, Judgement
from ownhand.style.habits.choice import habits
from ownhand.text.edits import Edit

REWORDING = "rewording"
"""The kind of an Edit that the model wrote."""


@dataclass(frozen=True)
class Candidate:
    text: int
    """Which of the texts being revised together."""
    site: int
    edits: tuple[Edit, ...]
    """One edit, or all those that make a convention hold throughout the text."""
    old: tuple[str, ...]
    """The variant of the habit that each edit replaces, or the words of a reworded piece."""
    new: str
    habit: str = ""
    """The rule that proposed it. Empty if the model did."""
    judgement: Judgement = SURE
    """The guard's, of a wording."""
    is_rebuilt: bool = False
    """Whether it was written whole, so that its changes were not judged one by one."""

    @property
    def is_rewording(self) -> bool:
        return not self.habit

    @property
    def is_sure(self) -> bool:
        return self.judgement.is_sure

    @property
    def has_other_words(self) -> bool:
        return same_words(self.new) != same_words(self.old[0])

    @property
    def is_convention(self) -> bool:
        return bool(self.habit) and habits()[self.habit].whole_text

    @property
    def follows_rate(self) -> bool:
        """In Rewrite, the writer's rate alone decides on it."""
        habit = habits().get(self.habit)
        return habit is not None and (self.new in habit.marked or habit.kind == "contraction")

    @property
    def is_correction(self) -> bool:
        """A chat spelling, a shout or a "lol" gives a writer away, and always goes."""
        if self.is_rewording:
            return False
        habit, old = habits()[self.habit], self.old[0]
        spells_out = habit.kind == "abbreviation" and old in habit.casual
        calms = self.habit == "shouting"
        return spells_out or calms or old in habit.sloppy


def conflicts(candidates: Sequence[Candidate]) -> list[set[int]]:
    """For each candidate, those of other sites that would edit the same characters."""
    placed = sorted(
        (candidate.text, edit.span, index)
        for index, candidate in enumerate(candidates)
        for edit in candidate.edits
    )
    found: list[set[int]] = [set() for _ in candidates]
    for position, (text, span, index) in enumerate(placed):
        for later in range(position + 1, len(placed)):
            other_text, other_span, other = placed[later]
            if other_text != text or not span.touches(other_span):
                break
            # Neighbouring conventions, such as a space and then a capital, do not interfere.
            is_apart = not span.overlaps(other_span) and span != other_span
            is_convention = candidates[index].is_convention
            if candidates[index].site != candidates[other].site and not (
                is_apart and is_convention
            ):
                found[index].add(other)
                found[other].add(index)
    return found


def same_words(text: str) -> str:
    """The same for texts that differ only in case, punctuation and contractions."""
    return "".join(filter(str.isalnum, spelled_out(text)))
