"""Two sets of writing, compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ownhand.errors import InputError
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.style.comparison.grams import LENGTH
from ownhand.style.comparison.reading import MOST_PASSAGES, Side, read_side
from ownhand.style.comparison.signs import Sign, telling_signs
from ownhand.style.comparison.validation import cross_validate
from ownhand.text.language import require_english

CHANCE = 0.5
SIDE_NAMES = ("The first side", "The second side")
_PLAINLY = 0.75
_CUT = (
    "One side has few separate texts, so parts of one text were learned from and others tested. "
    "Its subject then helps to tell it apart, and the accuracy runs high."
)
_SAMPLED = f"Of a long side, {MOST_PASSAGES} passages were read, spread over all of it."
_SHARED = "Some passages are on both sides, which lowers the accuracy."


@dataclass(frozen=True)
class Traits:
    passages: int
    sentence_length: float
    """In words."""
    signs: tuple[Sign, ...]
    """The most telling first. There are none unless the sides differ by more than chance."""

    def __str__(self) -> str:
        return f"{self.passages:,} passages, {self.sentence_length:.0f} words to a sentence"


@dataclass(frozen=True)
class Comparison:
    accuracy: float
    """Cross-validated, on passages of up to about 50 words. Chance is 0.5, whatever the sizes."""
    interval: tuple[float, float]
    first: Traits
    second: Traits
    notes: tuple[str, ...]

    @property
    def is_distinct(self) -> bool:
        return self.interval[0] > CHANCE

    def __str__(self) -> str:
        low, high = self.interval
        verdict = "They differ plainly" if low >= _PLAINLY else "They differ somewhat"
        return (
            f"{verdict if self.is_distinct else 'No difference was found'}: {self.accuracy:.0%} of "
            f"unseen passages were told apart (probably {low:.0%} to {high:.0%}), against "
            f"{CHANCE:.0%} by chance."
        )


def compare(
    first: Sequence[str],
    second: Sequence[str],
    parser: Parser,
    names: Sequence[str] = SIDE_NAMES,
    checkpoint: Checkpoint = unwatched,
) -> Comparison:
    for texts, name in zip((first, second), names, strict=True):
        require_english("\n\n".join(text[:500] for text in texts[-200:]), name)
    stage = stages(checkpoint, first=2, second=2, comparing=1)
    one = read_side(first, parser, names[0], stage["first"])
    other = read_side(second, parser, names[1], stage["second"])
    return compare_sides(one, other, stage["comparing"])


def compare_sides(first: Side, second: Side, checkpoint: Checkpoint = unwatched) -> Comparison:
    one, other = ({passage.text for passage in side.passages} for side in (first, second))
    if one == other:
        raise InputError("Both sides hold the same writing. Choose two that differ.")
    stage = stages(checkpoint, validating=3, naming=1)
    validation = cross_validate(first, second, stage["validating"])
    is_distinct = validation.interval[0] > CHANCE
    signs = telling_signs(first, second, stage["naming"]) if is_distinct else [(), ()]
    traits = [
        Traits(len(side.passages), fmean(own.counts[LENGTH] for own in side.passages), found)
        for side, found in zip((first, second), signs, strict=True)
    ]
    notes = {
        _CUT: first.is_cut or second.is_cut,
        _SAMPLED: first.is_sampled or second.is_sampled,
        _SHARED: bool(one & other),
    }
    told = tuple(note for note, is_true in notes.items() if is_true)
    return Comparison(validation.accuracy, validation.interval, traits[0], traits[1], told)
