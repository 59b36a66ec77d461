"""Attackers who know that Ownhand may have been used."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from benchmarks.attackers import Attackers
from benchmarks.metrics import rate_with_interval
from benchmarks.protocol import Posts, Study, Subject
from benchmarks.runs import Runs, revised
from ownhand.revise.settings import Settings

_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "–": "-", "—": "-"})


def report(runs: Runs, authors: int, settings: Settings) -> None:
    untouched, anonymized = runs.untouched(authors), runs.anonymized(authors, settings)
    sides = {"untouched": untouched, "anonymized": anonymized}
    blind = Attackers(
        _changed(runs.study, lambda _, s: Subject(_plain(s.known), _plain(s.targets), ()))
    )
    for name, texts in sides.items():
        print(f"{name}, typography removed: EER {_error(blind, [*map(_plain, texts)])}")
        for size in (1, 4):
            print(f"{name}, {size} against {size} of them: EER {_linked(texts, size)}", flush=True)
    print(f"a classifier spots one anonymized post: AUC {_spotted(untouched, anonymized):.3f}")
    print(f"known posts run through Ownhand too: EER {_error(_adapted(runs), anonymized)}")


def _adapted(runs: Runs) -> Attackers:
    """At `quick`, since all the gallery has to be revised. The profile is the known posts."""
    everyone = [*runs.study.scored, *runs.study.background]

    def make(author: int) -> Posts:
        known, engine = everyone[author].known, runs.engine
        return revised(engine, "anonymize", known, engine.style(known), Settings(seed=author))

    gallery = runs.kept("gallery", len(everyone), make)
    return Attackers(_changed(runs.study, lambda n, subject: replace(subject, known=gallery[n])))


def _linked(texts: Sequence[Posts], size: int) -> str:
    """Some of each writer's posts against others. A third of the writers are the background."""
    subjects = [Subject(posts[:size], posts[-size:], ()) for posts in texts]
    scored = subjects[: 2 * len(subjects) // 3]
    return _error(Attackers(Study(scored, subjects[len(scored) :])), [s.targets for s in scored])


def _spotted(untouched: Sequence[Posts], anonymized: Sequence[Posts]) -> float:
    """Trained on our output, and tested on writers that it has not seen."""
    rows = [
        (post, label, author)
        for label, side in enumerate((untouched, anonymized))
        for author, posts in enumerate(side)
        for post in posts
    ]
    posts, labels, writers = map(list, zip(*rows, strict=True))
    grams = TfidfVectorizer(
        analyzer="char", ngram_range=(1, 5), lowercase=False, sublinear_tf=True, min_df=3
    )
    model = make_pipeline(grams, LogisticRegression(C=3, max_iter=500))
    found = cross_val_predict(
        model, posts, np.array(labels), groups=writers, cv=GroupKFold(5), method="decision_function"
    )
    return float(roc_auc_score(labels, found))


def _changed(study: Study, change: Callable[[int, Subject], Subject]) -> Study:
    subjects = [change(*pair) for pair in enumerate([*study.scored, *study.background])]
    return Study(subjects[: len(study.scored)], subjects[len(study.scored) :])


def _plain(posts: Posts) -> Posts:
    return [" ".join(post.translate(_PLAIN).split()) for post in posts]


def _error(attackers: Attackers, texts: Sequence[Posts]) -> str:
    return rate_with_interval(attackers.scores(texts)["mean"])
