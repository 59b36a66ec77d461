"""What the panel counted in some writing. Counts add up, so a profile is learned in parts."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from ownhand.style.features import Floats
from ownhand.style.habits.rates import Tally, combined
from ownhand.style.panel import Panel, Reading
from ownhand.style.style import AuthorEmbedding


@dataclass
class FeatureCounts:
    words: int = 0
    counts: dict[str, Floats] = field(default_factory=dict, repr=False)
    habits: Tally = field(default_factory=dict, repr=False)

    def count(self, reading: Reading) -> None:
        self.words += reading.words
        for name, row in reading.counts.items():
            self.counts[name] = self.counts.get(name, 0) + row.toarray()[0]

    def add(self, other: "FeatureCounts") -> None:
        self.words += other.words
        self.habits = combined([(self.habits, 1), (other.habits, 1)])
        for name, counts in other.counts.items():
            self.counts[name] = self.counts.get(name, 0) + counts

    def embedding(self, panel: Panel) -> AuthorEmbedding:
        vectors = {
            name: panel.scorers[name].profiles(sparse.csr_array(counts[None]))[0]
            for name, counts in self.counts.items()
        }
        return AuthorEmbedding(self.words, vectors, self.habits)


def embedding_of(reading: Reading, panel: Panel) -> AuthorEmbedding:
    """So that a text can stand as a profile."""
    counted = FeatureCounts()
    counted.count(reading)
    return counted.embedding(panel)


def total(parts: Sequence[FeatureCounts]) -> FeatureCounts:
    whole = FeatureCounts()
    for counted in parts:
        whole.add(counted)
    return whole


def pack(parts: Sequence[FeatureCounts]) -> bytes:
    """A line of JSON, then the gaps between the columns that are not zero, and their counts."""
    header, numbers = [], [np.zeros(0, np.int64)]
    for counted in parts:
        shapes = {}
        for name, counts in counted.counts.items():
            columns = np.flatnonzero(counts != 0)
            shapes[name] = len(counts), len(columns)
            numbers += [np.diff(columns, prepend=0), counts[columns].astype(np.int64)]
        header.append([counted.words, shapes, counted.habits])
    # The numbers are small, so with their high bytes set apart they compress to about one each.
    planes = np.concatenate(numbers).astype("<u4").view(np.uint8).reshape(-1, 4).T
    return zlib.compress(json.dumps(header).encode() + b"\n" + planes.tobytes(), 1)


def unpack(data: bytes) -> list[FeatureCounts]:
    header, _, planes = zlib.decompress(data).partition(b"\n")
    numbers = np.frombuffer(planes, np.uint8).reshape(4, -1).T.copy().view("<u4").ravel()
    parts = []
    for words, shapes, habits in json.loads(header):
        counts = {}
        for name, (width, size) in shapes.items():
            gaps, values, numbers = np.split(numbers, [size, 2 * size])
            counts[name] = np.zeros(width, np.float32)
            counts[name][np.cumsum(gaps)] = values
        parts.append(FeatureCounts(words, counts, habits))
    return parts
