"""Finds samples that look like someone else's or a machine's. Both are hints, and miss most."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import regex

from ownhand.progress import Checkpoint, unwatched
from ownhand.text.sentences import count_words
from ownhand_resources import table

if TYPE_CHECKING:
    from ownhand.style.panel import Panel

CAVEAT = (
    "Flags are hints: they miss most posts by other people, and machine text that avoids stock "
    "phrases. Now and then they mark your own."
)
FEWEST_WORDS = 20
_FEWEST_JUDGED = 8
_FOLDS = 8
_MOST_REFERENCES = 800
_READ_CHARACTERS = 4000
_FEWEST_STOCK_PHRASES = 3
_WORDS_FOR_EACH_PHRASE = 100
_STRANGER_DEVIATIONS = 2.0
_STRANGER_LOG_ODDS = -1.0


class Flag(StrEnum):
    STRANGER = "Unlike the other samples"
    MACHINE = "Reads like a chat assistant"


def flag_samples(
    texts: Sequence[str], panel: "Panel", checkpoint: Checkpoint = unwatched
) -> dict[int, Flag]:
    """By position in `texts`."""
    odds = own_odds(texts, panel, checkpoint)
    flags = dict.fromkeys(strangers(odds), Flag.STRANGER)
    for index, text in enumerate(texts):
        if reads_like_machine(text):
            flags[index] = Flag.MACHINE
        if index % 200 == 0:
            checkpoint(1.0)
    return flags


def strangers(odds: dict[int, float]) -> list[int]:
    """Unlikely to be the writer's, and far below what their other samples score."""
    if not odds:
        return []
    low, middle, high = np.percentile(list(odds.values()), [16, 50, 84])
    limit = min(_STRANGER_LOG_ODDS, middle - _STRANGER_DEVIATIONS * (high - low) / 2)
    return [index for index, value in odds.items() if value < limit]


def own_odds(
    texts: Sequence[str], panel: "Panel", checkpoint: Checkpoint = unwatched
) -> dict[int, float]:
    """For each sample long enough, the log odds that the writer of the others wrote it."""
    from ownhand.style.feature_counts import FeatureCounts, total
    from ownhand.style.panel import NGRAMS_ONLY
    from ownhand.style.views import split

    judged = [index for index, text in enumerate(texts) if count_words(text) >= FEWEST_WORDS]
    if len(judged) < _FEWEST_JUDGED:
        return {}
    references = range(len(texts))[:: -(-len(texts) // _MOST_REFERENCES)]
    folds, readings = [FeatureCounts() for _ in range(_FOLDS)], {}
    steps = len(references) + len(judged)
    for number, index in enumerate(references):
        readings[index] = panel.read(split(texts[index][:_READ_CHARACTERS]), NGRAMS_ONLY)
        folds[number % _FOLDS].count(readings[index])
        checkpoint(number / steps)
    without = [total(folds[:n] + folds[n + 1 :]).embedding(panel) for n in range(_FOLDS)]
    odds = {}
    for number, index in enumerate(judged, start=len(references)):
        reading = readings.get(index) or panel.read(
            split(texts[index][:_READ_CHARACTERS]), NGRAMS_ONLY
        )
        embedding = without[index // references.step % _FOLDS]
        scale = panel.scale(NGRAMS_ONLY, reading.words, embedding)
        odds[index] = scale.log_odds(panel.z_score(reading, embedding))
        checkpoint(number / steps)
    return odds


def reads_like_machine(text: str) -> bool:
    read = text[:_READ_CHARACTERS].lower().replace("’", "'")
    if _patterns("giveaways").search(read):
        return True
    found = len(stock_phrases(read))
    return found >= max(_FEWEST_STOCK_PHRASES, count_words(read) / _WORDS_FOR_EACH_PHRASE)


def stock_phrases(text: str) -> set[int]:
    """The numbers of those that `text` has, of the phrases that chat assistants pad with."""
    found = _patterns("stock").finditer(text.lower().replace("’", "'"))
    return {match.lastindex or 0 for match in found}


@cache
def _patterns(key: str) -> regex.Pattern[str]:
    """Each in a group of its own, so that a match says which it was."""
    choices = "|".join(f"({pattern})" for pattern in table("machine")[key])
    return regex.compile(rf"(?<!\w)(?:{choices})(?!\w)")
