"""Authors' passages, counted once and then pooled in many ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ownhand.style.features import HASH_BITS, Hashes
from ownhand.style.views import Counts, Passage, View, Vocabulary, count

Writer = Sequence[Passage]


@dataclass(frozen=True)
class Table:
    counts: Counts
    rows: Sequence[range]
    """The rows of each writer."""


def tabulate(view: View, vocabulary: Vocabulary, writers: Sequence[Writer]) -> Table:
    counts = count(view, vocabulary, (_uncached(p) for writer in writers for p in writer))
    edges = np.cumsum([0, *map(len, writers)])
    return Table(counts, [range(start, end) for start, end in pairwise(edges)])


def common_features(view: View, writers: Sequence[Writer], most: int, fewest_users: int) -> Hashes:
    """Only what several writers share, so that the vocabulary holds nobody's own text."""
    users = np.zeros(1 << HASH_BITS, np.int32)
    for writer in writers:
        users[np.concatenate([view(_uncached(passage)) for passage in writer])] += 1
    commonest = np.argsort(-users, kind="stable")[:most]
    return np.sort(commonest[users[commonest] >= fewest_users])


def _uncached(passage: Passage) -> Passage:
    """A Passage keeps its views, which for a whole corpus would take gigabytes."""
    return Passage(passage.text, passage.tags)
