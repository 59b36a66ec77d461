"""From one side's texts to parsed passages, in groups that are held out together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ownhand.errors import InputError
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.comparison.grams import ParsedPassage
from ownhand.style.features import normalized
from ownhand.style.register.analysis import without_code
from ownhand.text.sentences import count_words, passages

FOLDS = 5
MOST_PASSAGES = 600
_FEWEST_PASSAGES = 8
_LONGEST_PASSAGE = 1000
_PASSAGES_A_STEP = 16


@dataclass(frozen=True)
class Side:
    passages: Sequence[ParsedPassage] = field(repr=False)
    groups: Sequence[int] = field(repr=False)
    """Of each passage, counted from 0: its text, or a stretch of it if `is_cut`."""
    is_cut: bool
    """There were too few texts to hold whole ones out."""
    is_sampled: bool


def cut(text: str) -> list[str]:
    prose = without_code(text)
    pieces = (span.of(prose).strip()[:_LONGEST_PASSAGE] for span in passages(prose))
    return [normalized(piece) for piece in pieces if piece]


def parsed(
    pieces: Sequence[str], parser: Parser, checkpoint: Checkpoint = unwatched
) -> list[ParsedPassage]:
    found: list[ParsedPassage] = []
    for start in range(0, len(pieces), _PASSAGES_A_STEP):
        checkpoint(start / len(pieces))
        step = pieces[start : start + _PASSAGES_A_STEP]
        found += map(ParsedPassage, step, parser.parse_all(step))
    return found


def read_side(
    texts: Sequence[str], parser: Parser, subject: str, checkpoint: Checkpoint = unwatched
) -> Side:
    # A passage counts once: its copy in another fold would give the answer away.
    sources: dict[str, int] = {}
    for number, text in enumerate(texts):
        for piece in cut(text):
            sources.setdefault(piece, number)
        checkpoint(0.0)
    pieces = list(sources)
    if len(pieces) < _FEWEST_PASSAGES:
        raise InputError(
            f"{subject} is too short to compare, with {sum(map(count_words, pieces))} words. Each "
            f"side needs {_FEWEST_PASSAGES} different posts, or one text of about 400 words."
        )
    spread = np.linspace(0, len(pieces) - 1, min(len(pieces), MOST_PASSAGES)).round().astype(int)
    chosen = [pieces[index] for index in spread]
    _, groups = np.unique([sources[piece] for piece in chosen], return_inverse=True)
    is_cut = bool(groups.max() + 1 < FOLDS or np.bincount(groups).max() > len(chosen) / 2)
    if is_cut:
        groups = np.arange(len(chosen)) * min(len(chosen), 2 * FOLDS) // len(chosen)
    found = parsed(chosen, parser, checkpoint)
    return Side(found, groups.tolist(), is_cut, len(chosen) < len(pieces))
