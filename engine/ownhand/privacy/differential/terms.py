"""What the user asks for, what that leaves unprotected, and what comes back. Needs no model."""

from dataclasses import dataclass, field
from numbers import Real

from ownhand.errors import InputError

DEFAULT_EPSILON = 50.0
MOST_EPSILON = 1e9
MODELS = {"mlm": "masked", "paraphrase": "paraphrase"}
"""Each mechanism, and its model in the catalogue."""
PASSAGE_TOKENS = 32

WEAKNESS = (
    "Readable output needs a budget so large that the guarantee is weak: a total ε above about 10 "
    "promises next to nothing, and the subject, names and style can all come through."
)
MEANING = "The result can say something other than you meant. Read it before you use it."
REPEATS = (
    "The totals of several runs on one text add up. Choosing among runs, or correcting the result "
    "from the original, is not covered."
)
LOOSE = (
    "Function words and punctuation, each in its place, and where the capitals are. These are the "
    "very marks by which attackers recognize a writer."
)


def checked_epsilon(epsilon: float) -> float:
    is_number = isinstance(epsilon, Real) and not isinstance(epsilon, bool)
    if not (is_number and 0 < float(min(epsilon, 2 * MOST_EPSILON)) <= MOST_EPSILON):
        raise InputError(f"ε must be a number above 0 and at most {MOST_EPSILON:,.0f}.")
    return float(epsilon)


def amount(epsilon: float) -> str:
    return f"{epsilon:,.12g}"


@dataclass(frozen=True)
class Terms:
    epsilon: float = DEFAULT_EPSILON
    mechanism: str = "mlm"
    loose: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "epsilon", checked_epsilon(self.epsilon))
        if self.mechanism not in tuple(MODELS):
            raise InputError(
                f"There is no mechanism {self.mechanism!r}. Choose from: {', '.join(MODELS)}."
            )
        if self.loose and self.mechanism != "mlm":
            raise InputError("Only the mechanism “mlm” has a loose form.")

    @property
    def unprotected(self) -> tuple[str, ...]:
        if self.mechanism == "paraphrase":
            return (f"The text's length, rounded up to a multiple of {PASSAGE_TOKENS} tokens.",)
        length = "The text's exact length in tokens."
        return (length, LOOSE) if self.loose else (length,)


@dataclass(frozen=True)
class Privatized:
    """Any other text that agrees with the original in what is `unprotected` would have given this
    `text` with a probability within a factor of exp(`epsilon_total`).
    """

    text: str = field(repr=False)
    epsilon: float
    """For each token."""
    tokens: int
    """How many are charged: the most that the run could have drawn."""
    unprotected: tuple[str, ...]

    @property
    def epsilon_total(self) -> float:
        return self.epsilon * self.tokens

    def __str__(self) -> str:
        return (
            f"ε for each token: {amount(self.epsilon)}. Tokens charged: {self.tokens:,}. "
            f"Total ε: {amount(self.epsilon_total)}."
        )
