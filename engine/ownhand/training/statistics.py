"""Fits what needs no gradient: feature weights, the cohort's spread and its habits."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.utils.extmath import randomized_svd

from ownhand.style.cohort import Vectors
from ownhand.style.habits.choice import habits
from ownhand.style.habits.rates import Tally
from ownhand.style.scorers import Arrays, dense
from ownhand.style.views import Counts, View, Vocabulary, pool, unit_rows
from ownhand.training.table import Table, Writer, common_features, tabulate

SET_SIZE = 8
_MOST_FEATURES = 60_000
_FEWEST_USERS = 6
_RANK = 8
# A rare feature's reliability is mostly noise, and is shrunk toward this, as if by so many users.
_USUAL_RELIABILITY, _PRIOR_USERS = 0.04, 60


def fit_weights(
    view: View, writers: Sequence[Writer], corpora: Sequence[str], spare: int
) -> Arrays:
    """Weigh each feature by how well one half of an author's passages predicts it in the other."""
    writers = [writer[: 2 * SET_SIZE] for writer in writers]
    hashes = common_features(view, writers, _MOST_FEATURES, _FEWEST_USERS)
    table = tabulate(view, Vocabulary(hashes), writers)
    first, second = (unit_rows(half) for half in _halves(table))
    variance, covariance = np.zeros((2, len(hashes)))
    # Within each corpus: to tell a tweet from a forum post is not to tell authors apart.
    for rows in _rows_by_corpus(corpora):
        a, b = first[rows], second[rows]
        chance = (a + b).sum(axis=0) ** 2 / (4 * len(rows))
        variance += ((a * a + b * b).sum(axis=0) / 2 - chance) / len(writers)
        covariance += ((a * b).sum(axis=0) - chance) / len(writers)
    users = np.bincount((first + second).indices, minlength=len(hashes))
    observed = covariance / variance.clip(min=1e-12)
    reliability = (observed * users + _USUAL_RELIABILITY * _PRIOR_USERS) / (users + _PRIOR_USERS)
    weights = np.sqrt(reliability.clip(0.005, 0.9) / (variance + 2 * np.median(variance)))
    # What training never saw counts like the rarest that it did.
    unseen = np.full(spare, np.median(weights[users <= np.percentile(users, 10)]))
    weights = np.concatenate([weights, unseen])
    return {"vocabulary": hashes.astype(np.int32), "weights": weights.astype(np.float16)}


def fit_cohort(
    embed: Callable[[Counts], Vectors], table: Table, corpora: Sequence[str], spare: int
) -> Arrays:
    first, second = (dense(embed(half)) for half in _halves(table))
    shared = [(first[rows] + second[rows]).mean(axis=0) for rows in _rows_by_corpus(corpora)]
    if spare:
        # Two texts are not alike merely because both are full of unseen words.
        shared.append(np.arange(first.shape[1]) >= first.shape[1] - spare)
    centres = np.linalg.qr(np.array(shared, np.float32).T)[0]
    for vectors in (first, second):
        vectors -= vectors @ centres @ centres.T
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    both = np.concatenate([first, second])
    _, values, directions = randomized_svd(both, min(_RANK, len(first) // 4), random_state=0)
    axes = directions.T * values / np.sqrt(len(both))
    strangers = (first @ second.T)[~np.eye(len(first), dtype=bool)]
    total = np.mean(strangers**2)
    residual = max(total - np.mean(((both @ axes) ** 2).sum(axis=1)), total / 20)
    return {
        "centres": np.ascontiguousarray(centres),
        "axes": np.ascontiguousarray(axes, np.float16),
        "residual": np.array([residual], np.float32),
    }


def usual_rates(tallies: Sequence[Tally]) -> Tally:
    """Each variant's share, averaged over the writers who show the habit at all."""
    rates = {}
    for name, habit in habits().items():
        seen = [counts[name] for counts in tallies if sum(counts.get(name, {}).values())]
        rates[name] = {
            variant: round(
                (sum(c.get(variant, 0) / sum(c.values()) for c in seen) + 1 / len(habit.variants))
                / (len(seen) + 1),
                4,
            )
            for variant in habit.variants
        }
    return rates


def _rows_by_corpus(corpora: Sequence[str]) -> list[np.typing.NDArray[np.intp]]:
    return [np.flatnonzero(np.array(corpora) == corpus) for corpus in sorted(set(corpora))]


def _halves(table: Table) -> tuple[Counts, Counts]:
    sizes = [min(SET_SIZE, len(rows) // 2) for rows in table.rows]
    pairs = list(zip(table.rows, sizes, strict=True))
    return (
        pool(table.counts, [rows[:size] for rows, size in pairs]),
        pool(table.counts, [rows[size : 2 * size] for rows, size in pairs]),
    )
