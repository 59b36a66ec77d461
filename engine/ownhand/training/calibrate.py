"""Fits the calibration, on authors that neither the scorers nor the cohort have seen."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.calibration import LINEUPS, Calibration
from ownhand.style.features import Floats
from ownhand.style.scorers import NgramScorer
from ownhand.style.views import VIEWS, pool
from ownhand.text.sentences import count_words
from ownhand.training.table import Table, Writer, tabulate

_TEXT_PASSAGES = (1, 2, 4, 8, 16)
_PROFILE_PASSAGES = (2, 8, 24)
_FEWEST_WRITERS = 8
_STRANGERS_EACH = 40
# Weights fitted on two kinds of social media would trust the encoder too far on other writing.
_EQUAL_SHARE = 0.7


def calibrate(
    scorers: Mapping[str, NgramScorer],
    writers: Sequence[Writer],
    corpora: Sequence[str],
    seed: int,
    checkpoint: Checkpoint = unwatched,
) -> dict[str, Calibration]:
    random = np.random.default_rng(seed)
    tables = {name: tabulate(VIEWS[name], s.vocabulary, writers) for name, s in scorers.items()}
    sizes = np.array([len(writer) for writer in writers])
    room = np.sort(sizes)[-min(len(sizes), _FEWEST_WRITERS)]
    profile_sizes = [size for size in _PROFILE_PASSAGES if size < room * 0.7]
    text_sizes = [size for size in _TEXT_PASSAGES if size + profile_sizes[-1] <= room]
    cells: dict[str, list[list[list[float]]]] = {lineup: [] for lineup in LINEUPS}
    for done, text_size in enumerate(text_sizes):
        checkpoint(done / len(text_sizes))
        for rows in cells.values():
            rows.append([])
        for profile_size in profile_sizes:
            able = np.flatnonzero(sizes >= text_size + profile_size)
            kinds = np.array(corpora)[able]
            is_same = np.eye(len(able), dtype=bool)
            is_drawn = random.random(is_same.shape) < _STRANGERS_EACH / len(able)
            trials = is_same | (is_drawn & (kinds[:, None] == kinds))
            scores = {
                name: _scores(scorer, tables[name], able, text_size, profile_size)[trials]
                for name, scorer in scorers.items()
            }
            for lineup, names in LINEUPS.items():
                columns = np.stack([scores[name] for name in names], axis=1)
                cells[lineup][-1].append(_fit(columns, is_same[trials]))
    words = float(np.mean([count_words(p.text) for writer in writers for p in writer]))
    lengths = [[round(size * words) for size in side] for side in (text_sizes, profile_sizes)]
    return {lineup: Calibration(lengths[0], lengths[1], rows) for lineup, rows in cells.items()}


def _scores(
    scorer: NgramScorer, table: Table, able: NDArray[np.intp], text_size: int, profile_size: int
) -> Floats:
    """Each writer's last passages against each one's first."""
    texts = pool(table.counts, [table.rows[writer][-text_size:] for writer in able])
    profiles = pool(table.counts, [table.rows[writer][:profile_size] for writer in able])
    return scorer.scores(texts, scorer.profiles(profiles))


def _fit(scores: Floats, is_same: NDArray[np.bool_]) -> list[float]:
    spread = scores[~is_same].std(axis=0)
    fitted = _regression(scores / spread, is_same).coef_[0].clip(min=1e-6)
    weights = ((1 - _EQUAL_SHARE) * fitted / fitted.sum() + _EQUAL_SHARE / len(fitted)) / spread
    weights /= (scores[~is_same] @ weights).std()
    offset = -(scores[~is_same] @ weights).mean()
    z_score = scores @ weights + offset
    curve = _regression(z_score[:, None], is_same)
    cell = [*weights, offset, z_score[is_same].mean(), curve.coef_[0, 0], curve.intercept_[0]]
    return [round(float(value), 4) for value in cell]


def _regression(inputs: Floats, is_same: NDArray[np.bool_]) -> LogisticRegression:
    return LogisticRegression(class_weight="balanced").fit(inputs, is_same)
