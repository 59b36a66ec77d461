"""What Rewrite and Anonymize return."""

from dataclasses import dataclass, field

from ownhand.text.edits import Edit, apply_edits

NO_WORDING = (
    "Ownhand found no other wording that it is sure means the same. Try a longer passage, or more "
    "effort."
)


@dataclass(frozen=True)
class Verdict:
    """The likeness before and after, by a scorer and samples that the search did not use."""

    before: float
    after: float

    def __str__(self) -> str:
        return (
            f"Likeness to the profile: {_percent(self.before)} before, {_percent(self.after)} with "
            "every change. This is one weak scorer's estimate: 50% means that it cannot tell, and "
            "a better one may see more."
        )


def _percent(probability: float) -> str:
    """Never 0% or 100%, which no scorer can know."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"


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

    @property
    def text(self) -> str:
        return apply_edits(self.original, self.edits)
