"""The habits of a writer that a friend would notice: lower case, trailing dots, "lol"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ownhand.progress import Checkpoint, held, unwatched
from ownhand.style.habits.choice import habits
from ownhand.style.habits.finder import find_choices
from ownhand.style.habits.rates import HabitRates
from ownhand.style.register.examples import Example, example_at
from ownhand.text.document import Document
from ownhand.text.whole_words import whole_words

_MOST_HABITS, _FEWEST_USES = 8, 2
_TIMES_THE_USUAL = 2.0
_SAMPLES_READ, _CHARACTERS_READ = 200, 2000
# The kinds that catch the eye, the plainest first. Commas and spacing do not.
_KINDS = ("case", "filler", "emoji", "punctuation", "spelling", "abbreviation")
_LEAST_COST = {"punctuation": 1.0}


@dataclass(frozen=True)
class NotableHabit:
    doing: str
    """Such as "trail off with dots"."""
    example: Example

    def __str__(self) -> str:
        return f"You {self.doing}."


def notable_habits(
    samples: Sequence[str], rates: HabitRates, checkpoint: Checkpoint = unwatched
) -> list[NotableHabit]:
    """Those that the writer has at least twice as often as most people, each with an example."""
    examples = defaultdict[tuple[str, str], list[Example]](list)
    latest = samples[-_SAMPLES_READ:]
    for number, sample in enumerate(latest):
        reading = held(checkpoint, number / len(latest))
        text = sample[:_CHARACTERS_READ]
        for choice in find_choices(Document(text), checkpoint=reading):
            span = whole_words(text, choice.span)
            examples[choice.habit, choice.variant].append(example_at(text, span))
    ratios = {key: rates.rate(*key) / rates.usual(*key) for key in examples if _is_plain(key[0])}
    chosen = [
        key
        for key, ratio in ratios.items()
        if ratio >= _TIMES_THE_USUAL and rates.count(*key) >= _FEWEST_USES
    ]
    chosen.sort(key=lambda key: (_KINDS.index(habits()[key[0]].kind), -ratios[key]))
    return [
        NotableHabit(habits()[habit].variants[variant], found[number % len(found)])
        for number, (habit, variant) in enumerate(chosen[:_MOST_HABITS])
        for found in [examples[habit, variant]]
    ]


def _is_plain(name: str) -> bool:
    habit = habits()[name]
    return habit.kind in _KINDS and habit.cost >= _LEAST_COST.get(habit.kind, 0.0)
