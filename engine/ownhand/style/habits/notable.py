"""A writer's table as it is shown, with the habits that the rules count, such as lower case."""

from collections.abc import Iterator
from dataclasses import replace

from ownhand.progress import Checkpoint, each, held, unwatched
from ownhand.style.habits.choice import entry_key, habits
from ownhand.style.habits.finder import find_choices
from ownhand.style.habits.rates import HabitRates
from ownhand.style.habits.table import RATE, Entry, spelled
from ownhand.style.register.examples import Example, example_at
from ownhand.style.style import Style
from ownhand.text.document import Document, rule_words
from ownhand.text.whole_words import whole_words

_FEWEST_USES, _RAREST, _TIMES_THE_USUAL = 2, 0.1, 2.0
_SAMPLES_READ, _CHARACTERS_READ = 200, 2000
_BY_CHOICE = ("opener", "word")


def shown_table(style: Style, rates: HabitRates, checkpoint: Checkpoint = unwatched) -> list[Entry]:
    """What a friend would notice comes first: what is frequent, and nearly always so."""
    entries = {own.key: own for own in (*style.table, *_counted(style, rates, checkpoint))}
    spelt = {own.form for own in entries.values() if own.kind == "spelling"}
    shown = [
        replace(own, is_on=own.key not in style.off)
        for own in entries.values()
        if own.kind != "word" or own.form not in spelt
    ]
    return sorted(shown, key=lambda own: (own.kind in _BY_CHOICE, -own.uses * own.rate))


def _counted(style: Style, rates: HabitRates, checkpoint: Checkpoint) -> Iterator[Entry]:
    examples: dict[tuple[str, str], Example] = {}
    for sample, share in each(style.samples[-_SAMPLES_READ:], checkpoint):
        text = sample[:_CHARACTERS_READ]
        for choice in find_choices(Document(text), checkpoint=held(share, 0)):
            span = whole_words(text, choice.span)
            examples[choice.habit, choice.variant] = example_at(text, span)
    for (name, variant), example in examples.items():
        habit, uses = habits()[name], round(rates.count(name, variant))
        rate = rates.count(name, variant) / max(rates.total(name), 1)
        is_marked = rates.rate(name, variant) >= _TIMES_THE_USUAL * rates.usual(name, variant)
        plain = next(iter(habit.variants))
        if uses < _FEWEST_USES or rate < _RAREST or name in rule_words("faint_habits"):
            continue
        if habit.kind == "abbreviation" and variant in habit.marked:
            yield spelled(variant, plain, uses, rate, example)
        elif is_marked and habit.kind != "abbreviation":
            often = f"in {RATE} of your sentences" if habit.otherwise else f"{RATE} of the time"
            kind, _, form = entry_key(name, variant).partition(":")
            text = f"You {habit.variants[variant]} {often}."
            yield Entry("word" if kind == "word" else "habit", form, "", uses, rate, text, example)
