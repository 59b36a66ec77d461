"""The options of Rewrite and Anonymize."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Event

from ownhand.errors import InputError
from ownhand.revise.guard.judgement import Judgement
from ownhand.text.revision import Partial

EFFORTS = ("quick", "balanced", "thorough")
DEFAULT_EFFORT = "balanced"
DEFAULT_STRENGTH = 0.5


@dataclass(frozen=True)
class Weights:
    """The alphas of Equation 1, as tuned on training authors. Strength scales the first seven."""

    style: float = 20.0
    likeness: float = 150.0
    """In Rewrite, it takes the place of style."""
    patterns: float = 50.0
    nearness: float = 100.0
    """In Rewrite, it takes the place of patterns and freshness."""
    habits: float = 2.0
    decoy: float = 0.5
    freshness: float = 95.0
    fluency: float = 400.0
    meaning: float = 800.0
    doubt: float = 1500.0
    changed: float = 10_000.0
    """In Rewrite, these two are the price of a wording's risk, and of each single change's."""
    rebuilding: float = 600.0
    """In Rewrite, of a whole wording. It is paid where padding goes, or the register changes."""
    edits: float = 0.5
    register: float = 50.0

    def risk(self, judgement: Judgement) -> float:
        return self.doubt * judgement.doubt + self.changed * judgement.changed


@dataclass(frozen=True)
class Settings:
    effort: str = "quick"
    seed: int | None = None
    strength: float = DEFAULT_STRENGTH
    locked: tuple[str, ...] = field(default=(), repr=False)
    pseudonym: str | None = field(default=None, repr=False)
    hurry: Event | None = None
    on_piece: Callable[[Partial], object] | None = None
    secret: str | None = field(default=None, repr=False)
    """What the pseudonym is mixed with."""
    weights: Weights = field(default_factory=Weights)
    """Changed only to measure what each expert adds."""
    withheld: tuple[str, ...] | None = field(default=None, repr=False)
    """The details left in a post. The user's own server reads no piece that has one of them, and
    in Anonymize none at all while they are unknown."""

    @classmethod
    def checked(
        cls,
        effort: str = DEFAULT_EFFORT,
        seed: int | None = None,
        strength: float = DEFAULT_STRENGTH,
        locked: Iterable[str] = (),
        pseudonym: str | None = None,
        hurry: Event | None = None,
        on_piece: Callable[[Partial], object] | None = None,
        secret: str | None = None,
    ) -> "Settings":
        if effort not in EFFORTS:
            raise InputError(f"Unknown effort {effort!r}. Choose from: {', '.join(EFFORTS)}.")
        if not 0 <= strength <= 1:
            raise InputError(f"Strength must be from 0 to 1, not {strength}.")
        if pseudonym is not None and not (isinstance(pseudonym, str) and pseudonym.strip()):
            raise InputError("A pseudonym must be a name that is not empty.")
        kept = (locked,) if isinstance(locked, str) else tuple(locked)
        return cls(effort, seed, strength, kept, pseudonym, hurry, on_piece, secret)

    @property
    def pull(self) -> float:
        """1 at the middle of the strength scale, and 4 at its top."""
        return (2 * self.strength) ** 2

    @property
    def is_hurried(self) -> bool:
        return self.hurry is not None and self.hurry.is_set()
