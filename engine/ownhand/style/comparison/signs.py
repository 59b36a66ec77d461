"""The features that tell most, with examples."""

from dataclasses import dataclass

import numpy as np

from ownhand.style.comparison.classifier import Classifier, Mask, Table
from ownhand.style.comparison.grams import LENGTH, describe
from ownhand.style.register.examples import Example, example_at
from ownhand.text.whole_words import whole_words

_MOST_SIGNS, _MOST_OF_CHARACTERS = 8, 3
_FEWEST_PASSAGES = 3
_LEAST_RATIO = 2.0
# Features that share this much of their passages say the same thing.
_SAME_PASSAGES = 0.6


@dataclass(frozen=True)
class Sign:
    label: str
    rate: float
    other_rate: float
    """Both per 100 words: on this side, and on the other."""
    example: Example

    def __str__(self) -> str:
        return f"{self.label}: {self.rate:.1f} against {self.other_rate:.1f} per 100 words"


def telling_signs(table: Table, classifier: Classifier, *, of_first: bool) -> tuple[Sign, ...]:
    """Of the features that one side uses twice as often, those with the most weight."""
    is_own = table.is_first == of_first
    words = np.array([passage.words for passage in table.passages])
    own, other = (100 * table.counts[s].sum(axis=0) / words[s].sum() for s in (is_own, ~is_own))
    weights = np.array([classifier.weights[gram] for gram in table.grams]) * (1 if of_first else -1)
    strengths = weights * table.counts.max(axis=0).toarray()
    columns = table.counts.tocsc()
    signs: list[Sign] = []
    shown: list[Mask] = []
    of_characters = 0
    candidates = np.flatnonzero((strengths > 0) & (own >= _LEAST_RATIO * other))
    for column in candidates[np.argsort(-strengths[candidates])][: 25 * _MOST_SIGNS]:
        gram, has_it = table.grams[column], (columns[:, [column]].toarray()[:, 0] > 0) & is_own
        is_surplus = gram[0] == "characters" and of_characters == _MOST_OF_CHARACTERS
        is_said = any((has_it & s).sum() > _SAME_PASSAGES * (has_it | s).sum() for s in shown)
        if gram == LENGTH or is_surplus or is_said or has_it.sum() < _FEWEST_PASSAGES:
            continue
        holders = np.flatnonzero(has_it)
        passage = table.passages[holders[len(signs) % len(holders)]]
        example = example_at(passage.text, whole_words(passage.text, passage.find(gram)))
        label = describe(gram, example.match)
        signs.append(Sign(label, float(own[column]), float(other[column]), example))
        shown.append(has_it)
        of_characters += gram[0] == "characters"
        if len(signs) == _MOST_SIGNS:
            break
    return tuple(signs)
