"""A parsed word as a plain value, so that rules do not depend on the parser's library."""

from dataclasses import dataclass

SUBJECT_ROLES = ("nsubj", "nsubjpass", "expl")


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    text: str
    tag: str
    """Penn Treebank tag."""
    role: str
    """Dependency label."""
    head: int
    """Index of the governing token in the same text."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)
