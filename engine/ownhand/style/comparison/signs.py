"""What tells two sides apart, among the things that a person would name, with examples."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import regex

from ownhand.progress import Checkpoint, each
from ownhand.style.comparison.grams import ParsedPassage
from ownhand.style.comparison.reading import Side
from ownhand.style.habits.neighbours import uses_in
from ownhand.style.habits.table import learn_table
from ownhand.style.register.counting import find_features
from ownhand.style.register.examples import Example, example_at
from ownhand.style.register.features import FEATURES, VARIETY
from ownhand.style.register.parse import Parse
from ownhand.style.word_rates import deviations_above
from ownhand.text.edits import Span
from ownhand.text.language import everyday_words
from ownhand.text.whole_words import whole_words
from ownhand_resources import table

Places: TypeAlias = Mapping[str, Sequence[tuple[ParsedPassage, Span]]]
"""By the name of each thing."""

_MOST_SIGNS, _FEWEST_PASSAGES = 8, 3
_LEAST_RATIO, _CHANCE_DEVIATIONS = 2.0, 2.0
_SAME_PLACES = 0.5
"""Two things that share this much of the places of either say the same."""


@dataclass(frozen=True)
class Sign:
    label: str
    rate: float
    other_rate: float
    """Both per 100 words: on this side, and on the other."""
    example: Example

    def __str__(self) -> str:
        return f"{self.label}: {self.rate:.1f} against {self.other_rate:.1f} per 100 words"


def telling_signs(first: Side, second: Side, checkpoint: Checkpoint) -> list[tuple[Sign, ...]]:
    """For each side, what it uses twice as often, with the furthest from chance first."""
    tables = (learn_table([own.text for own in side.passages]) for side in (first, second))
    spelt = (entry.form for entries in tables for entry in entries if entry.kind == "spelling")
    named = everyday_words().union(spelt) - {"i"}
    one, other = (_places(side, named, share) for side, share in each((first, second), checkpoint))
    sizes = [sum(passage.words for passage in side.passages) for side in (first, second)]
    return [_signs(one, other, *sizes), _signs(other, one, *sizes[::-1])]


def _signs(own: Places, other: Places, words: int, other_words: int) -> tuple[Sign, ...]:
    def deviations(name: str) -> float:
        """Uses come in bursts, so those of one passage count by their root."""
        uses = [Counter(passage for passage, _ in side.get(name, ())) for side in (own, other)]
        here, there = (sum(map(math.sqrt, counts.values())) for counts in uses)
        gap = deviations_above(here / words, there / other_words)
        return gap / math.sqrt(1 / words + 1 / other_words) * (len(uses[0]) >= _FEWEST_PASSAGES)

    signs, shown = list[Sign](), list[set[tuple[ParsedPassage, int]]]()
    for name in sorted(own, key=deviations, reverse=True):
        if len(signs) == _MOST_SIGNS or deviations(name) < _CHANCE_DEVIATIONS:
            break
        rate, other_rate = (
            100 * len(own[name]) / words,
            100 * len(other.get(name, ())) / other_words,
        )
        starts = {(passage, span.start) for passage, span in own[name]}
        is_said = any(len(starts & s) > _SAME_PLACES * min(len(starts), len(s)) for s in shown)
        if rate >= _LEAST_RATIO * other_rate and not is_said:
            passage, span = own[name][len(signs) % len(own[name])]
            example = example_at(passage.text, whole_words(passage.text, span))
            signs.append(Sign(name, rate, other_rate, example))
            shown.append(starts)
    return tuple(signs)


def _places(side: Side, words: Container[str], checkpoint: Checkpoint) -> Places:
    found = defaultdict(list)
    for passage, share in each(side.passages, checkpoint):
        share(0.0)
        for name, span in _named(passage, words):
            found[name].append((passage, span))
    return found


def _named(passage: ParsedPassage, words: Container[str]) -> Iterator[tuple[str, Span]]:
    """Marks, then `words`, then features of grammar."""
    for name, pattern in table("comparison")["marks"].items():
        yield from ((name, Span(*match.span())) for match in regex.finditer(pattern, passage.text))
    for use in uses_in(passage.text):
        if use.word in words:
            yield f"the word “{use.word}”", use.span
    spans = find_features(Parse(passage.text, passage.tokens), ())
    for feature in (feature for feature in FEATURES if feature.name != VARIETY):
        yield from ((feature.label, span) for span in spans[feature.name])
