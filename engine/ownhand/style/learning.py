"""From a writer's samples to their Style, in runs of samples that can be cached."""

import hashlib
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache as remembered
from importlib.metadata import version
from itertools import chain, repeat, zip_longest
from typing import Protocol

from ownhand.errors import InputError
from ownhand.jobs import Job, stage
from ownhand.models.parser import Parser
from ownhand.style.habits.document import Document
from ownhand.style.habits.rates import combined, tally
from ownhand.style.panel import Panel
from ownhand.style.sketch import Sketch, pack, total, unpack
from ownhand.style.style import Source, Style
from ownhand.style.views import Passage, split
from ownhand.text.sentences import count_words, passages
from ownhand.text.tokens import Token

FEWEST_SAMPLES = 3
FEWEST_WORDS = 30
_HELD_BACK_EVERY = 4
_PIECE_CHARACTERS = 2000
_RUN_CHARACTERS = 24_000
# Parsing and finding habits cost five times what counting does, and their rates settle early.
_CLOSELY_READ_CHARACTERS = 300_000
_PASSAGES_A_STEP = 32


class SketchCache(Protocol):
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
    samples: Sequence[str], panel: Panel, parser: Parser | None, cache: SketchCache | None = None
) -> Job[Style]:
    """The Style is the same with a cache as without."""
    require_enough(samples)
    longest = _longest_piece(samples)
    runs = _runs(samples)
    closely_read = _closely_read(runs)
    # The n-th piece of the whole profile goes to shares[n % 4], and one share is held back.
    shares, keys = [Sketch() for _ in range(_HELD_BACK_EVERY)], set()
    done, size = 0, sum(run.characters for run in runs)
    for run in runs:
        is_close = run in closely_read
        manner = f"{_release()} {panel_version(panel, parser)} {longest} {is_close}"
        keys.add(key := hashlib.sha256(manner.encode() + run.digest).digest())
        start, done = done, done + run.characters
        if cache and (data := cache.load(key)):
            sketches = unpack(data)
        else:
            pieces = _cut([samples[index] for index in run.samples], longest)
            job = _sketch(pieces, panel, parser if is_close else None, is_close)
            sketches = yield from stage(job, start / size, done / size)
            if cache:
                cache.save(key, run.samples, pack(sketches))
        before = sum(share.pieces for share in shares)
        for number, sketch in enumerate(sketches, start=before):
            shares[number % _HELD_BACK_EVERY].add(sketch)
        yield done / size
    if cache:
        cache.keep_only(keys)
    whole = total(shares)
    verdict = shares.pop(min(_HELD_BACK_EVERY, whole.pieces) - 1)
    parts = {"whole": whole, "search": total(shares), "verdict": verdict}
    portraits = {part: sketch.portrait(panel) for part, sketch in parts.items()}
    return Style((Source(tuple(samples)),), portraits, panel_version(panel, parser))


def searchable(style: Style) -> list[str]:
    """The pieces of the samples that a search may see: not those held back for the verdict."""
    found = []
    for source in style._sources:
        pieces = _cut(source.samples, _longest_piece(source.samples)) if source.weight else []
        held_back = min(_HELD_BACK_EVERY, len(pieces)) - 1
        found.append([p for n, p in enumerate(pieces) if n % _HELD_BACK_EVERY != held_back][::-1])
    # The writers of a blend take turns, so that both are among the latest.
    return [piece for piece in chain(*zip_longest(*found)) if piece is not None][::-1]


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


def _closely_read(runs: Sequence[_Run]) -> set[_Run]:
    """All of an ordinary profile, and of a large one runs by lot from all over it."""
    chosen, characters = set(), 0
    for run in sorted(runs, key=lambda run: run.lot):
        if characters < _CLOSELY_READ_CHARACTERS:
            chosen.add(run)
            characters += run.characters
    return chosen


def _sketch(
    pieces: Sequence[str], panel: Panel, parser: Parser | None, is_close: bool
) -> Job[list[Sketch]]:
    """One sketch for each fourth of the pieces."""
    parses: Iterator[Sequence[Token]] = parser.parse_all(pieces) if parser else repeat(())
    sketches = [Sketch() for _ in range(_HELD_BACK_EVERY)]
    waiting: list[list[Passage]] = [[] for _ in sketches]
    for number, (piece, parse) in enumerate(zip(pieces, parses, strict=False)):
        sketch, unread = sketches[number % _HELD_BACK_EVERY], waiting[number % _HELD_BACK_EVERY]
        sketch.pieces += 1
        unread += split(piece, parse)
        if is_close:
            sketch.habits = combined([(sketch.habits, 1), (tally(Document(piece, parse)), 1)])
            sketch.habit_words += count_words(piece)
        if len(unread) >= _PASSAGES_A_STEP or number >= len(pieces) - _HELD_BACK_EVERY:
            sketch.count(panel.read(unread, lineup_for(parser)))
            unread.clear()
        yield (number + 1) / len(pieces)
    return sketches


def _longest_piece(samples: Sequence[str]) -> int:
    """Whole samples, unless they are too few to hold one back or too long for one step."""
    return _PIECE_CHARACTERS if len(samples) >= FEWEST_SAMPLES else 0


def _cut(samples: Sequence[str], longest: int) -> list[str]:
    pieces = []
    for sample in samples:
        start = 0
        for span in passages(sample):
            if span.end - start > longest or span.end == len(sample):
                pieces.append(sample[start : span.end])
                start = span.end
    return pieces


@remembered
def _release() -> str:
    """The rules that find habits can change where the panel's weights do not."""
    return version("ownhand")
