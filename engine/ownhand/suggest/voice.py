"""What suggestions know of a writer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from scipy import sparse

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.blending import slerp
from ownhand.style.features import Floats
from ownhand.style.scorers import Scorer
from ownhand.style.style import Source
from ownhand.style.views import pool, split
from ownhand.suggest.limits import Finder, Limits, Lists, without_secrets
from ownhand.suggest.phrases import Phrases
from ownhand.suggest.suggestion import Suggestion
from ownhand.text.surrogates import without_surrogates

_READ_CHARACTERS = 200_000


@dataclass(frozen=True, eq=False)
class Voice:
    """It never changes, so the window may ask it on its own thread."""

    writers: Sequence[tuple[Sequence[str], float]] = field(repr=False)
    """The latest samples of each, oldest first and without secrets, and the writer's share."""
    vector: Floats | None = field(repr=False)
    """The style vector that the regressor aims at."""
    lists: Lists
    phrases: Phrases
    limits: Limits

    def suggest(self, prefix: str, count: int) -> list[Suggestion]:
        """From the writer's own phrases alone."""
        return self.phrases.suggest(prefix, count, partial(self.limits.allows, prefix))


def learn_voice(
    sources: Sequence[Source],
    encoder: Scorer,
    lists: Lists,
    find_private: Finder,
    checkpoint: Checkpoint = unwatched,
) -> Voice:
    """From the samples alone, so that typing does not wait for a large profile to be parsed."""
    phrases, limits, writers = Phrases(lists.keep), Limits(lists), []
    vector, shares = None, 0.0
    sources = [source for source in sources if source.weight and source.samples]
    latest = [_latest(source.samples) for source in sources]
    sizes = [sum(map(len, samples)) for samples in latest]
    done = 0
    for source, samples, size in zip(sources, latest, sizes, strict=True):
        # The writer with more samples must not outweigh the slider of a blend.
        weight = source.weight * sum(sizes) / max(size, 1)
        cleaned, counts = [], encoder.count([])
        for sample in samples:
            checkpoint(done / max(sum(sizes), 1))
            done += len(sample)
            limits.add_sample(sample)
            cleaned.append(without_secrets(sample, find_private))
            phrases.add(cleaned[-1], weight)
            rows = sparse.vstack([counts, encoder.count(split(sample))], format="csr")
            counts = pool(rows, [range(rows.shape[0])])
        writers.append(([sample for sample in cleaned if sample], source.weight))
        own, shares = encoder.profiles(counts)[0], shares + source.weight
        vector = own if vector is None else slerp(vector, own, source.weight / shares)
    return Voice(writers, vector, lists, phrases, limits)


def _latest(samples: Sequence[str]) -> list[str]:
    kept, room = [], _READ_CHARACTERS
    for sample in reversed(samples):
        if room <= 0:
            break
        kept.append(without_surrogates(sample[:room]))
        room -= len(sample)
    return kept[::-1]
