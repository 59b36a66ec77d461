"""Several unlike scorers that together say how much a text is like a writer's."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from ownhand.models.device import Device
from ownhand.style.calibration import LINEUPS, Calibration, Scale
from ownhand.style.features import Floats
from ownhand.style.habits.rates import Tally
from ownhand.style.scorers import load_scorer
from ownhand.style.style import Portrait
from ownhand.style.views import Counts, Passage, pool
from ownhand.text.sentences import count_words
from ownhand_resources import ROOT

BUNDLED = ROOT / "panel"
CALIBRATION_FILE = "calibration.json"
HABITS_FILE = "habits.json"


class Panel:
    def __init__(self, device: Device, folder: Path = BUNDLED) -> None:
        self.scorers = {name: load_scorer(folder, name, device) for name in LINEUPS["full"]}
        calibration = (folder / CALIBRATION_FILE).read_text(encoding="utf-8")
        habits = (folder / HABITS_FILE).read_text(encoding="utf-8")
        self._calibrations = {
            lineup: Calibration(**fitted) for lineup, fitted in json.loads(calibration).items()
        }
        self.usual_habits: Tally = json.loads(habits)
        # The calibration is fitted last, so it changes whenever any scorer does.
        self.version = hashlib.sha256((calibration + habits).encode()).hexdigest()[:16]

    def count(self, passages: Sequence[Passage], lineup: str) -> dict[str, Counts]:
        """One row for all of `passages`, for each scorer of the lineup."""
        everything = [range(len(passages))]
        return {
            name: pool(self.scorers[name].count(passages), everything) for name in LINEUPS[lineup]
        }

    def scale(self, lineup: str, words: int, portrait: Portrait) -> Scale:
        return self._calibrations[lineup].at(words, portrait.words)

    def scores(self, counts: Mapping[str, Counts], portrait: Portrait) -> Floats:
        """[texts, scorers]"""
        columns = [
            self.scorers[name].scores(rows, portrait.vectors[name][None])
            for name, rows in counts.items()
        ]
        return np.concatenate(columns, axis=1)

    def likeness(self, passages: Sequence[Passage], portrait: Portrait, lineup: str) -> float:
        scale = self.scale(lineup, sum(count_words(p.text) for p in passages), portrait)
        standing = scale.standing(self.scores(self.count(passages, lineup), portrait))
        return float(expit(scale.log_odds(float(standing[0]))))
