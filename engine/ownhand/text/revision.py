"""What Rewrite and Anonymize return."""

from dataclasses import dataclass, field

from ownhand.text.edits import Edit, apply_edits

NO_WORDING = (
    "Ownhand found no other wording that it is sure means the same. Try a longer passage, or more "
    "effort."
)
PROPOSED = ", on your own server, proposed wordings beside the built-in model."
"""It follows the name of the model."""


@dataclass(frozen=True)
class Verdict:
    """The likeness before and after, by a scorer and samples that the search did not use.

    It is not calibrated for a revised text: compare the two, and read neither as a probability.
    """

    before: float
    after: float

    def __str__(self) -> str:
        way = "more" if self.after > self.before else "less"
        change = "as" if self.after == self.before else way
        ending = " as before" if change == "as" else " than before"
        return f"By a rough measure, the text is now {change} like the profile{ending}."


@dataclass(frozen=True)
class Partial:
    """The pieces that are reworded so far. The result may choose other wordings for them."""

    edits: tuple[Edit, ...] = field(repr=False)
    seconds_left: float


@dataclass(frozen=True)
class Revision:
    """`edits` are sorted, never overlap, and count their offsets in `original`."""

    original: str = field(repr=False)
    edits: tuple[Edit, ...] = field(repr=False)
    notes: tuple[str, ...] = ()
    verdict: Verdict | None = None
    offers: tuple[Edit, ...] = field(default=(), repr=False)
    """Wordings that were too doubtful to apply, for pieces that no edit rewords, in order.

    They are no part of `text`. Taking one displaces the edits that it overlaps.
    """

    @property
    def text(self) -> str:
        return apply_edits(self.original, self.edits)
