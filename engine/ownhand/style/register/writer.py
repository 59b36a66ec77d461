"""The register of a profile, and the habits that set it apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from ownhand.errors import InputError
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.register.analysis import Analysis, analyze, without_code
from ownhand.style.register.examples import Example, example_at
from ownhand.style.register.features import FEATURES, MEASURES, VARIETY, Feature
from ownhand.style.register.reference import USUAL
from ownhand.style.register.scores import VARIETY_WINDOW
from ownhand.style.word_rates import deviations_above

# About 15,000 words, by which the scores have settled.
_MOST_CHARACTERS = 80_000
_MOST_HABITS = 6
_EXAMPLES = 2
_FEWEST_USES = 3
# A habit stands this far out from other writing, and this far out from chance.
_DEVIATIONS, _CHANCE_DEVIATIONS = 0.7, 2.5
# The root overstates a shortfall, and no example bears it out.
_CHANCE_DEVIATIONS_BELOW = 3.5


@dataclass(frozen=True)
class Habit:
    feature: Feature
    ratio: float
    """The writer's rate, over the usual one."""
    examples: tuple[Example, ...]

    def __str__(self) -> str:
        label = self.feature.label
        if self.feature.name in MEASURES:
            return f"You use {label} {'more' if self.ratio > 1 else 'less'} than is usual."
        if self.ratio > 1:
            times = f"{self.ratio:.1f}" if self.ratio < 3 else f"{self.ratio:.0f}"
            return f"You use {label} {times} times as often as is usual."
        return f"You use {label} {'seldom' if self.ratio < 0.3 else 'less often than is usual'}."


@dataclass(frozen=True)
class WriterRegister:
    analysis: Analysis
    habits: tuple[Habit, ...]
    """The most distinctive first."""


def study_writer(
    samples: Sequence[str], parser: Parser, checkpoint: Checkpoint = unwatched
) -> WriterRegister:
    """From the latest samples, taken as one text."""
    latest: list[str] = []
    room = _MOST_CHARACTERS
    for sample in reversed(samples):
        if room <= 0:
            break
        # One by one, or a fence left open would hide all the samples after it.
        latest.append(without_code(sample[:room]))
        room -= len(sample)
    text = "\n\n".join(latest)
    analysis = analyze(text, parser, checkpoint)
    if not analysis.words:
        raise InputError("The profile has no writing yet. Add some samples to it.")
    scores = {feature: _distinction(feature, analysis) for feature in FEATURES}
    chosen = [feature for feature in FEATURES if scores[feature] >= _DEVIATIONS]
    chosen.sort(key=lambda feature: -scores[feature])
    habits = (_habit(feature, analysis, text) for feature in chosen[:_MOST_HABITS])
    return WriterRegister(analysis, tuple(habits))


def _distinction(feature: Feature, analysis: Analysis) -> float:
    """How many deviations from the usual rate, or 0 if chance could explain it."""
    mean, deviation = USUAL[feature.name]
    rate, words = analysis.features[feature.name], analysis.words
    if feature.name in MEASURES:
        return abs(rate - mean) / deviation if words >= VARIETY_WINDOW else 0.0
    uses, expected = len(analysis.spans[feature.name]), mean * words / 100
    is_chance = -_CHANCE_DEVIATIONS_BELOW < deviations_above(uses, expected) < _CHANCE_DEVIATIONS
    if is_chance or expected < uses < _FEWEST_USES:
        return 0.0
    return abs(rate - mean) / deviation


def _habit(feature: Feature, analysis: Analysis, text: str) -> Habit:
    ratio = analysis.features[feature.name] / USUAL[feature.name][0]
    spans = analysis.spans[feature.name] if ratio > 1 and feature.name != VARIETY else ()
    apart = spans[:: max(len(spans) // _EXAMPLES, 1)][:_EXAMPLES]
    return Habit(feature, ratio, tuple(example_at(text, span) for span in apart))
