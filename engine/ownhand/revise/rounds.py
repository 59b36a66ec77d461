"""The order in which a search settles things. Each round proposes from the last one's result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ownhand.style.habits.finder import APOSTROPHES, CONVENTIONS, ORDER, PHRASING, Rule


@dataclass(frozen=True)
class Round:
    rules: Sequence[Rule] = ()
    swaps: Sequence[str] = ()
    """The families that propose other words."""
    share: float = 1.0
    """Of the time, roughly."""

    @property
    def is_conventions(self) -> bool:
        return self.rules in (APOSTROPHES, CONVENTIONS)


def _between_conventions(*rounds: Round) -> Sequence[Round]:
    """Conventions go first because they cost no meaning, and last to dress the words that came."""
    conventions = (Round(APOSTROPHES), Round(CONVENTIONS))
    return (*conventions, *rounds, *conventions)


_WORDS = ("thesaurus", "masked")

ROUNDS: Mapping[str, Sequence[Round]] = {
    "quick": _between_conventions(Round(ORDER), Round(PHRASING, share=4)),
    "balanced": _between_conventions(Round(ORDER, share=3), Round(PHRASING, _WORDS, 60)),
    "thorough": _between_conventions(
        Round(swaps=("paraphrase",), share=300),
        Round(ORDER, share=3),
        Round(PHRASING, _WORDS, 60),
        Round(swaps=(*_WORDS, "infill"), share=100),
    ),
}
