"""From a writer's samples to their Style, in runs of samples that can be cached."""

import hashlib
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache as remembered
from importlib.metadata import version
from itertools import repeat
from typing import Protocol

from ownhand.errors import InputError
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, each, unwatched
from ownhand.style.blending import blend
from ownhand.style.feature_counts import FeatureCounts, pack, total, unpack
from ownhand.style.habits.rates import combined, tally
from ownhand.style.panel import Panel
from ownhand.style.pieces import (
    FEWEST_SAMPLES,
    HELD_BACK_EVERY,
    cut,
    held_back_share,
    longest_piece,
)
from ownhand.style.style import Source, Style
from ownhand.style.views import Passage, split
from ownhand.text.document import Document
from ownhand.text.sentences import count_words, passages
from ownhand.text.tokens import Token

FEWEST_WORDS = 30
_RUN_CHARACTERS = 24_000
_READ_CHARACTERS = 300_000
"""About 55,000 words, by which every rate has long settled."""
_PASSAGES_A_STEP = 32


class CountsCache(Protocol):
    """Keeps what was counted in each run. A key stands for the texts and for the panel."""

    def load(self, key: bytes) -> bytes | None: ...

    def save(self, key: bytes, samples: range, data: bytes) -> None: ...

    def keep_only(self, keys: Collection[bytes]) -> None: ...


def require_enough(samples: Sequence[str]) -> None:
    """A long sample counts as one for each of its passages."""
    words = parts = 0
    for text in samples:
        words, parts = words + count_words(text), parts + len(passages(text))
        if words >= FEWEST_WORDS and parts >= FEWEST_SAMPLES:
            return
    raise InputError(
        f"Too few samples to learn a style: {len(samples)}, with {words} words. Add at least "
        f"{FEWEST_SAMPLES} posts with {FEWEST_WORDS} words between them, or one text of about "
        "150 words."
    )


def panel_version(panel: Panel, parser: Parser | None) -> str:
    return f"{panel.version}-{lineup_for(parser)}"


def lineup_for(parser: Parser | None) -> str:
    return "full" if parser else "no_parser"


def learn(
    samples: Sequence[str],
    panel: Panel,
    parser: Parser | None,
    cache: CountsCache | None = None,
    checkpoint: Checkpoint = unwatched,
) -> Style:
    """The Style is the same with a cache as without."""
    require_enough(samples)
    longest = longest_piece(samples)
    runs = _runs(samples)
    read, manner = _drawn(runs), f"{_release()} {panel_version(panel, parser)} {longest}"
    # The n-th piece of the whole profile goes to shares[n % 4], and one share is held back.
    shares, keys, before = [FeatureCounts() for _ in range(HELD_BACK_EVERY)], set(), 0
    for run, share in each(runs, checkpoint, [run.characters * (run in read) for run in runs]):
        share(0.0)
        pieces = cut([samples[index] for index in run.samples], longest)
        if run in read:
            keys.add(key := hashlib.sha256(manner.encode() + run.digest).digest())
            data = cache.load(key) if cache is not None else None
            parts = unpack(data) if data else _count(pieces, panel, parser, share)
            if cache is not None and not data:
                cache.save(key, run.samples, pack(parts))
            for number, counted in enumerate(parts, start=before):
                shares[number % HELD_BACK_EVERY].add(counted)
        before += len(pieces)
    if cache is not None:
        cache.keep_only(keys)
    whole = total(shares)
    verdict = shares.pop(held_back_share(before))
    sets = {"whole": whole, "search": total(shares), "verdict": verdict}
    embeddings = {name: counted.embedding(panel) for name, counted in sets.items()}
    return Style((Source(tuple(samples)),), embeddings, panel_version(panel, parser))


def relearn(
    style: Style, panel: Panel, parser: Parser | None, checkpoint: Checkpoint = unwatched
) -> Style:
    """`style`, blended as it was, under this version of the panel."""
    first, *others = style.sources
    rebuilt, share = learn(first.samples, panel, parser, checkpoint=checkpoint), first.weight
    for source in others:
        share += source.weight
        other = learn(source.samples, panel, parser, checkpoint=checkpoint)
        rebuilt = blend(rebuilt, other, source.weight / share if share else 0.0)
    return rebuilt.without(style.off)


@dataclass(frozen=True)
class _Run:
    samples: range
    characters: int
    digest: bytes
    lot: int
    """Drawn from its first sample, so that it stays as the run grows."""


def _runs(samples: Sequence[str]) -> list[_Run]:
    """A run ends where a sample's own hash says so: a change elsewhere leaves it as it is."""
    runs, first, characters, lot, digest = [], 0, 0, 0, hashlib.sha256()
    for index, sample in enumerate(samples):
        data = sample.encode("utf-8", "surrogatepass")
        draw = zlib.crc32(data)
        digest.update(b"%d:%b" % (len(data), data))
        characters += len(sample)
        lot = draw if index == first else lot
        is_cut = draw % _RUN_CHARACTERS < len(sample) or characters > 3 * _RUN_CHARACTERS
        if is_cut or index == len(samples) - 1:
            runs.append(_Run(range(first, index + 1), characters, digest.digest(), lot))
            first, characters, digest = index + 1, 0, hashlib.sha256()
    return runs


def _drawn(runs: Sequence[_Run]) -> set[_Run]:
    """All of an ordinary profile, and of a large one runs by lot from all over it."""
    chosen, characters = set(), 0
    for run in sorted(runs, key=lambda run: run.lot):
        if characters < _READ_CHARACTERS:
            chosen.add(run)
            characters += run.characters
    return chosen


def _count(
    pieces: Sequence[str], panel: Panel, parser: Parser | None, checkpoint: Checkpoint
) -> list[FeatureCounts]:
    """The counts in each fourth of the pieces."""
    parses: Iterator[Sequence[Token]] = parser.parse_all(pieces) if parser else repeat(())
    parts = [FeatureCounts() for _ in range(HELD_BACK_EVERY)]
    waiting: list[list[Passage]] = [[] for _ in parts]
    for number, (piece, parse) in enumerate(zip(pieces, parses, strict=False)):
        counted, unread = parts[number % HELD_BACK_EVERY], waiting[number % HELD_BACK_EVERY]
        unread += split(piece, parse)
        counted.habits = combined([(counted.habits, 1), (tally(Document(piece, parse)), 1)])
        if len(unread) >= _PASSAGES_A_STEP or number >= len(pieces) - HELD_BACK_EVERY:
            counted.count(panel.read(unread, lineup_for(parser)))
            unread.clear()
        checkpoint((number + 1) / len(pieces))
    return parts


@remembered
def _release() -> str:
    """The rules that find habits can change where the panel's weights do not."""
    return version("ownhand")
