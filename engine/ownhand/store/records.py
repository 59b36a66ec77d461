"""What the store hands out: plain values that any thread may hold."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Profile:
    name: str
    samples: int


@dataclass(frozen=True)
class Sample:
    id: int
    text: str = field(repr=False)
    source: str
