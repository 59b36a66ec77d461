"""What Ownhand knows about one writer."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, zip_longest

import numpy as np

from ownhand.errors import InputError
from ownhand.style.features import Floats
from ownhand.style.habits.rates import Tally
from ownhand.style.habits.table import Entry, blended, learn_table
from ownhand.style.pieces import not_held_back

_FORMAT = 1


@dataclass(frozen=True, eq=False)
class AuthorEmbedding:
    """Some of a writer's samples, as each scorer sees them."""

    words: float
    vectors: Mapping[str, Floats] = field(repr=False)
    habits: Tally = field(repr=False)


@dataclass(frozen=True)
class Source:
    """One writer's samples, and their share of a Style."""

    samples: tuple[str, ...] = field(repr=False)
    weight: float = 1.0

    @cached_property
    def table(self) -> list[Entry]:
        return learn_table(self.samples)


@dataclass(frozen=True, eq=False)
class Style:
    """Made by `Engine.style` or `Engine.blend`. It holds the samples, so keep it as private."""

    sources: tuple[Source, ...]
    embeddings: Mapping[str, AuthorEmbedding] = field(repr=False)
    """"whole", "search" and "verdict"; the last two share no sample."""
    panel_version: str = field(repr=False)
    """The version of the panel that made the embeddings."""
    off: frozenset[str] = field(default=frozenset(), repr=False)
    """The keys of the entries of its table that Rewrite does not use."""

    @property
    def vector(self) -> Floats:
        """The style encoder's unit vector."""
        return self.embeddings["whole"].vectors["encoder"]

    @property
    def habits(self) -> dict[str, dict[str, float]]:
        """For each habit seen in the samples, the share of each of its variants."""
        return {
            habit: {variant: count / total for variant, count in counts.items()}
            for habit, counts in self.embeddings["whole"].habits.items()
            if (total := sum(counts.values()))
        }

    @cached_property
    def samples(self) -> tuple[str, ...]:
        """Oldest first. In a blend the writers take turns, so both are among the latest."""
        return _in_turns(source.samples for source in self.sources if source.weight > 0)

    @cached_property
    def search_samples(self) -> tuple[str, ...]:
        """Like `samples`, without the pieces that are held back for the verdict.

        Whatever steers a revision reads only these, or the verdict would flatter it.
        """
        return _in_turns(not_held_back(s.samples) for s in self.sources if s.weight > 0)

    @property
    def table(self) -> list[Entry]:
        """What was learned from the samples alone. `Engine.table` adds what the rules count."""
        return blended((source.table, source.weight) for source in self.sources)

    def without(self, keys: Iterable[str]) -> "Style":
        """With these entries of its table turned off, and all others on."""
        off = frozenset([keys] if isinstance(keys, str) else keys)
        if not all(isinstance(key, str) and ":" in key for key in off):
            raise InputError("Give the `key` of each entry, such as “spelling:wuz”.")
        return replace(self, off=off)

    def to_bytes(self) -> bytes:
        header = {
            "format": _FORMAT,
            "panel": self.panel_version,
            "sources": [[source.samples, source.weight] for source in self.sources],
            "off": sorted(self.off),
            "portraits": {
                part: [embedding.words, list(embedding.vectors), embedding.habits]
                for part, embedding in self.embeddings.items()
            },
        }
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("style.json", json.dumps(header))
            for part, embedding in self.embeddings.items():
                for name, vector in embedding.vectors.items():
                    archive.writestr(f"{part}/{name}", vector.astype("<f4").tobytes())
        return output.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Style":
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                header = json.loads(archive.read("style.json"))
                if header["format"] > _FORMAT:
                    raise InputError("This style was saved by a newer Ownhand. Please upgrade.")
                embeddings = {
                    part: AuthorEmbedding(
                        words,
                        {n: np.frombuffer(archive.read(f"{part}/{n}"), "<f4") for n in names},
                        habits,
                    )
                    for part, (words, names, habits) in header["portraits"].items()
                }
            sources = (Source(tuple(samples), weight) for samples, weight in header["sources"])
            return cls(
                tuple(sources), embeddings, header["panel"], frozenset(header.get("off", ()))
            )
        except (zipfile.BadZipFile, json.JSONDecodeError, KeyError, TypeError) as error:
            raise InputError("These bytes are not a saved style, or are damaged.") from error


def _in_turns(writers: Iterable[Sequence[str]]) -> tuple[str, ...]:
    newest_first = zip_longest(*(samples[::-1] for samples in writers))
    return tuple(sample for sample in chain(*newest_first) if sample is not None)[::-1]
