"""Several unlike scorers that together say how much a text is like a writer's."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from ownhand.models.catalogue import style_encoders
from ownhand.models.device import Device
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.calibration import LINEUPS, Calibration, Scale
from ownhand.style.features import Floats
from ownhand.style.habits.rates import Tally
from ownhand.style.published_scorer import PublishedScorer
from ownhand.style.scorers import Scorer, load_scorer
from ownhand.style.style import AuthorEmbedding
from ownhand.style.views import Counts, Passage, pool
from ownhand.text.sentences import count_words
from ownhand_resources import ROOT

BUNDLED = ROOT / "panel"
CALIBRATION_FILE = "calibration.json"
HABITS_FILE = "habits.json"
NGRAMS_ONLY = "ngrams_only"
"""The lineup that is quick enough to read a profile of any size."""
_PASSAGES_A_STEP = 64
_PUBLISHED_WEIGHT = 0.4
"""Beside 1 for the bundled scorers together. It is not fitted: no corpus ships to fit it on."""


@dataclass(frozen=True)
class Reading:
    """Some passages taken together: one row of counts for each scorer of a lineup."""

    lineup: str
    words: int
    counts: Mapping[str, Counts]


class Panel:
    def __init__(self, device: Device, folder: Path = BUNDLED) -> None:
        self.bundled = {name: load_scorer(folder, name) for name in LINEUPS["full"]}
        added = {f"published:{path.name}": path for path in style_encoders()}
        self.scorers: dict[str, Scorer] = {
            **self.bundled,
            **{name: PublishedScorer(path, device) for name, path in added.items()},
        }
        self.lineups = {
            **LINEUPS,
            **{lineup: (*LINEUPS[lineup], *added) for lineup in ("full", "no_parser", "search")},
            NGRAMS_ONLY: LINEUPS["no_parser"],
        }
        calibration = (folder / CALIBRATION_FILE).read_text(encoding="utf-8")
        habits = (folder / HABITS_FILE).read_text(encoding="utf-8")
        self._calibrations = {
            lineup: Calibration(**fitted) for lineup, fitted in json.loads(calibration).items()
        }
        self._calibrations[NGRAMS_ONLY] = self._calibrations["no_parser"]
        self.usual_habits: Tally = json.loads(habits)
        # The calibration is fitted last, so it changes whenever any scorer does.
        stamps = "".join(f"{name} {path.stat().st_mtime_ns}" for name, path in added.items())
        self.version = hashlib.sha256((calibration + habits + stamps).encode()).hexdigest()[:16]

    def read(
        self, passages: Sequence[Passage], lineup: str, checkpoint: Checkpoint = unwatched
    ) -> Reading:
        rows = self.count(passages, lineup, checkpoint)
        counts = {name: pool(own, [range(len(passages))]) for name, own in rows.items()}
        return Reading(lineup, sum(count_words(passage.text) for passage in passages), counts)

    def count(
        self, passages: Sequence[Passage], lineup: str, checkpoint: Checkpoint = unwatched
    ) -> dict[str, Counts]:
        """For each scorer, one row for each passage."""
        parts: dict[str, list[Counts]] = {name: [] for name in self.lineups[lineup]}
        for first in range(0, total := max(len(passages), 1), _PASSAGES_A_STEP):
            checkpoint(first / total)
            for name, own in parts.items():
                own.append(self.scorers[name].count(passages[first : first + _PASSAGES_A_STEP]))
        return {name: sparse.vstack(own, format="csr") for name, own in parts.items()}

    def scale(self, lineup: str, words: int, embedding: AuthorEmbedding) -> Scale:
        scale = self._calibrations[lineup].at(words, embedding.words)
        if not (added := len(self.lineups[lineup]) - len(scale.weights)):
            return scale
        # Divided so that strangers keep a deviation of 1, if the scorers are independent.
        spread = math.sqrt(1 + added * _PUBLISHED_WEIGHT**2)
        weights = np.append(scale.weights, np.full(added, _PUBLISHED_WEIGHT, np.float32))
        return replace(scale, weights=weights / spread, offset=scale.offset / spread)

    def scores(self, counts: Mapping[str, Counts], embedding: AuthorEmbedding) -> Floats:
        """[texts, scorers]"""
        columns = [
            self.scorers[name].scores(rows, embedding.vectors[name][None])
            for name, rows in counts.items()
        ]
        return np.concatenate(columns, axis=1)

    def z_score(self, reading: Reading, embedding: AuthorEmbedding) -> float:
        """Every answer to "is it me?" starts here: strangers have mean 0 and deviation 1."""
        scale = self.scale(reading.lineup, reading.words, embedding)
        return float(scale.z_score(self.scores(reading.counts, embedding))[0])

    def likeness(self, reading: Reading, embedding: AuthorEmbedding, baseline: float = 0) -> float:
        """The z-score as a probability, if strangers score `baseline`."""
        scale = self.scale(reading.lineup, reading.words, embedding)
        return float(expit(scale.log_odds(self.z_score(reading, embedding) - baseline)))
