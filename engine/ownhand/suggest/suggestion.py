"""What `Engine.suggest` returns."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Suggestion:
    text: str = field(repr=False)
    """What to append to the prefix, with any leading space."""
    confidence: float
    """The model's probability for the suggestion's first word, from 0 to 1."""
