"""From a writer's samples to their Style."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat

from ownhand.errors import InputError
from ownhand.jobs import Job
from ownhand.models.parser import Parser
from ownhand.style.habits.document import Document
from ownhand.style.habits.rates import Tally, combined, tally
from ownhand.style.panel import Panel, Reading
from ownhand.style.style import Portrait, Source, Style
from ownhand.style.views import Counts, split
from ownhand.text.sentences import count_words, passages
from ownhand.text.tokens import Token

FEWEST_SAMPLES = 3
FEWEST_WORDS = 30
_HELD_BACK_EVERY = 4
_PIECE_CHARACTERS = 2000


def require_enough(samples: Sequence[str]) -> None:
    """A long sample counts as one for each of its passages."""
    words = sum(map(count_words, samples))
    if words < FEWEST_WORDS or sum(len(passages(text)) for text in samples) < FEWEST_SAMPLES:
        raise InputError(
            f"Too few samples to learn a style: {len(samples)}, with {words} words. Add at least "
            f"{FEWEST_SAMPLES} posts with {FEWEST_WORDS} words between them, or one text of about "
            "150 words."
        )


def panel_version(panel: Panel, parser: Parser | None) -> str:
    return f"{panel.version}-{lineup_for(parser)}"


def lineup_for(parser: Parser | None) -> str:
    return "full" if parser else "no_parser"


def learn(samples: Sequence[str], panel: Panel, parser: Parser | None) -> Job[Style]:
    require_enough(samples)
    pieces = _pieces(samples)
    parses: Iterator[Sequence[Token]] = parser.parse_all(pieces) if parser else repeat(())
    whole, search, verdict = _Sketch(), _Sketch(), _Sketch()
    held_back = min(_HELD_BACK_EVERY, len(pieces))
    for number, (piece, parse) in enumerate(zip(pieces, parses, strict=False), start=1):
        reading = panel.read(split(piece, parse), lineup_for(parser))
        habits = tally(Document(piece, parse))
        for sketch in (whole, search if number % held_back else verdict):
            sketch.add(reading, habits)
        yield number / len(pieces)
    sketches = {"whole": whole, "search": search, "verdict": verdict}
    portraits = {part: sketch.finish(panel) for part, sketch in sketches.items()}
    return Style((Source(tuple(samples)),), portraits, panel_version(panel, parser))


def _pieces(samples: Sequence[str]) -> list[str]:
    """Whole samples, unless they are too few to hold one back or too long for one step."""
    longest = _PIECE_CHARACTERS if len(samples) >= FEWEST_SAMPLES else 0
    pieces = []
    for sample in samples:
        start = 0
        for span in passages(sample):
            if span.end - start > longest or span.end == len(sample):
                pieces.append(sample[start : span.end])
                start = span.end
    return pieces


@dataclass
class _Sketch:
    words: int = 0
    counts: dict[str, Counts] = field(default_factory=dict)
    habits: list[Tally] = field(default_factory=list)

    def add(self, reading: Reading, habits: Tally) -> None:
        self.words += reading.words
        self.habits.append(habits)
        for name, row in reading.counts.items():
            self.counts[name] = self.counts[name] + row if name in self.counts else row

    def finish(self, panel: Panel) -> Portrait:
        vectors = {name: panel.scorers[name].profiles(row)[0] for name, row in self.counts.items()}
        return Portrait(self.words, vectors, combined((counts, 1) for counts in self.habits))
