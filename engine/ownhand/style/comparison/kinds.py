"""Finds two clearly different kinds of writing in one profile.

Any samples can be cut into two clusters. So the clusters are found in the first half of each
sample, and are believed only if the second halves fall the same way.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.comparison.classifier import Mask
from ownhand.style.comparison.validation import interval
from ownhand.style.features import masked, normalized, tokens
from ownhand.style.register.counting import Vector
from ownhand.text.language import everyday_words

_LONGEST_SAMPLE = 2000
_FEWEST_TOKENS = 12
_MOST_STUDIED = 1000
_MOST_FEATURES = 200
_FEWEST_OF_A_KIND, _LEAST_SHARE = 5, 0.1
_LEAST_AGREEMENT = 0.75
_EXAMPLES, _EXAMPLE_CHARACTERS = 2, 120
_ROUNDS = 20


@dataclass(frozen=True)
class Kind:
    members: tuple[int, ...]
    """Places in the list of samples."""
    examples: tuple[str, ...] = field(repr=False)


def find_kinds(
    samples: Sequence[str], checkpoint: Checkpoint = unwatched
) -> tuple[Kind, Kind] | None:
    """The larger kind comes first. Words of content are masked, so subjects are not kinds."""
    marks: list[list[str]] = []
    for sample in samples:
        marks.append(tokens(masked(normalized(sample[:_LONGEST_SAMPLE]), everyday_words())))
        checkpoint(len(marks) / len(samples))
    studied = [own for own in marks if len(own) >= _FEWEST_TOKENS]
    studied = studied[:: len(studied) // _MOST_STUDIED + 1]
    if len(studied) < 2 * _FEWEST_OF_A_KIND:
        return None
    seen = Counter(mark for own in studied for mark in dict.fromkeys(own))
    columns = {mark: column for column, (mark, _) in enumerate(seen.most_common(_MOST_FEATURES))}
    openings = _vectors([own[: len(own) // 2] for own in studied], columns)
    closings = _vectors([own[len(own) // 2 :] for own in studied], columns)
    is_first = _two_means(openings)
    if not _is_confirmed(openings, closings, is_first):
        return None
    leaning = _leaning(_vectors(marks, columns), _vectors(studied, columns), is_first)
    one, other = _kind(samples, leaning, leaning > 0), _kind(samples, -leaning, leaning <= 0)
    smaller, larger = sorted((one, other), key=lambda kind: len(kind.members))
    return (larger, smaller) if len(smaller.members) >= _FEWEST_OF_A_KIND else None


def _vectors(marks: Sequence[Sequence[str]], columns: dict[str, int]) -> Vector:
    """The roots of the rates, so that the commonest marks do not drown the rest."""
    rates = np.zeros((len(marks), len(columns)))
    for row, own in zip(rates, marks, strict=True):
        np.add.at(row, [columns[mark] for mark in own if mark in columns], 1 / max(len(own), 1))
    return np.sqrt(rates)


def _two_means(vectors: Vector) -> Mask:
    centred = vectors - vectors.mean(axis=0)
    is_first: Mask = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1] > 0
    for _ in range(_ROUNDS):
        if is_first.any() and not is_first.all():
            is_first = _leaning(vectors, vectors, is_first) > 0
    return is_first


def _leaning(vectors: Vector, known: Vector, is_first: Mask) -> Vector:
    """Above 0 where a vector is nearer to the centre of the first cluster."""
    first, second = known[is_first].mean(axis=0), known[~is_first].mean(axis=0)
    leaning: Vector = (vectors - (first + second) / 2) @ (first - second)
    return leaning


def _is_confirmed(openings: Vector, closings: Vector, is_first: Mask) -> bool:
    sizes = int(is_first.sum()), int((~is_first).sum())
    if min(sizes) < max(_FEWEST_OF_A_KIND, _LEAST_SHARE * len(is_first)):
        return False
    agrees = (_leaning(closings, openings, is_first) > 0) == is_first
    agreement = float(agrees[is_first].mean() + agrees[~is_first].mean()) / 2
    return interval(agreement, *sizes)[0] >= _LEAST_AGREEMENT


def _kind(samples: Sequence[str], leaning: Vector, is_member: Mask) -> Kind:
    members = np.flatnonzero(is_member)
    plainest = members[np.argsort(-leaning[members])][:_EXAMPLES]
    return Kind(tuple(members.tolist()), tuple(_opening(samples[place]) for place in plainest))


def _opening(sample: str) -> str:
    line = " ".join(sample[:_LONGEST_SAMPLE].split())
    return line if len(line) <= _EXAMPLE_CHARACTERS else f"{line[:_EXAMPLE_CHARACTERS].rstrip()}…"
