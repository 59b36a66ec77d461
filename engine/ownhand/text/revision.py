"""What Rewrite and Anonymize return."""

from dataclasses import dataclass, field

from ownhand.text.edits import Edit, apply_edits


@dataclass(frozen=True)
class Verdict:
    """The likeness before and after, by a scorer and samples that the search did not use."""

    before: float
    after: float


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
