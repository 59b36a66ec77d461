"""The options of Rewrite and Anonymize."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ownhand.errors import InputError

EFFORTS = ("quick", "balanced", "thorough")
DEFAULT_STRENGTH = 0.5


@dataclass(frozen=True)
class Settings:
    effort: str = "quick"
    seed: int | None = None
    strength: float = DEFAULT_STRENGTH
    locked: tuple[str, ...] = field(default=(), repr=False)
    keeps_register: bool = True
    """Whether Anonymize consults its register expert. Off only to measure that expert."""

    @classmethod
    def checked(
        cls, effort: str, seed: int | None, strength: float, locked: Iterable[str]
    ) -> "Settings":
        if effort not in EFFORTS:
            raise InputError(f"Unknown effort {effort!r}. Choose from: {', '.join(EFFORTS)}.")
        if not 0 <= strength <= 1:
            raise InputError(f"Strength must be from 0 to 1, not {strength}.")
        return cls(effort, seed, strength, (locked,) if isinstance(locked, str) else tuple(locked))
