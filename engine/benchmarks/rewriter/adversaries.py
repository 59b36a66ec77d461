"""Attackers who know that Ownhand may have been used."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from benchmarks.metrics import Scores, Statistic, rate_of_rows, rate_with_interval, with_interval
from benchmarks.protocol import Posts, Study, Subject
from benchmarks.rewriter.linking import Linker, percent, share_removed
from benchmarks.rewriter.views import View

FEWEST_AUTHORS = 5


def among_themselves(view: View, known: Sequence[Posts], targets: Sequence[Posts]) -> Scores:
    """The writers are their own background, since nobody else's posts have been revised."""
    subjects = [Subject(*sides, ()) for sides in zip(known, targets, strict=True)]
    return Linker(Study(subjects, subjects), view).scores(targets)


def report_informed(
    view: View,
    known: tuple[Sequence[Posts], Sequence[Posts]],
    targets: tuple[Sequence[Posts], Sequence[Posts]],
) -> None:
    """An attacker who revises the known posts too. Each pair is untouched, then revised."""
    before = among_themselves(view, known[0], targets[0])
    rows = {
        "untouched": before,
        "targets revised": among_themselves(view, known[0], targets[1]),
        "both revised": among_themselves(view, known[1], targets[1]),
    }
    print(f"{view.name}, among these {len(before)} writers only: score removed, EER")
    for name, scores in rows.items():
        removed = percent(share_removed(before, scores), len(scores))
        print(f"  {name:16} {removed:22} {rate_with_interval(scores)}", flush=True)


def mutual_error(view: View, texts: Sequence[Posts], size: int) -> Statistic:
    """The mean EER of `size` posts of each writer against `size` others of theirs."""
    half = len(texts[0]) // 2
    rates = [
        rate_of_rows(
            among_themselves(
                view,
                [posts[first : first + size] for posts in texts],
                [posts[half + first : half + first + size] for posts in texts],
            )
        )
        for first in range(0, half - size + 1, size)
    ]
    return lambda rows: float(np.mean([rate(rows) for rate in rates]))


def report_mutual(view: View, untouched: Sequence[Posts], revised: Sequence[Posts]) -> None:
    print(f"{view.name}, one writer's posts against each other: EER untouched, and revised")
    for size in (1, 4):
        before, after = (
            with_interval(mutual_error(view, texts, size), len(texts))
            for texts in (untouched, revised)
        )
        print(f"  {size} against {size}      {before}  {after}", flush=True)


def spotted(untouched: Sequence[Posts], revised: Sequence[Posts]) -> Statistic:
    """The AUC of a classifier that is trained on our output, on writers that it has not seen."""
    rows = [
        (post, label, author)
        for label, side in enumerate((untouched, revised))
        for author, posts in enumerate(side)
        for post in posts
    ]
    posts = [post for post, _, _ in rows]
    labels, writers = np.array([row[1:] for row in rows]).T
    grams = TfidfVectorizer(
        analyzer="char", ngram_range=(1, 5), lowercase=False, sublinear_tf=True, min_df=3
    )
    model = make_pipeline(grams, LogisticRegression(C=3, max_iter=500))
    folds = GroupKFold(FEWEST_AUTHORS)
    odds = cross_val_predict(
        model, posts, labels, groups=writers, cv=folds, method="decision_function"
    )

    def area(authors: np.typing.NDArray[np.int64]) -> float:
        weights = np.bincount(authors, minlength=len(untouched))[writers]
        return float(roc_auc_score(labels, odds, sample_weight=weights))

    return area
