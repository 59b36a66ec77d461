"""Which tokens still link writers after Anonymize. It shows which proposer to write next."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.protocol import Posts, Study

_TOKEN = r"\w+|[^\w\s]+|\n| {2,}"
_SHOWN = 120


def telling_tokens(study: Study, revised: Sequence[Posts]) -> list[tuple[str, float]]:
    """Each token's share of what a writer's revised posts have in common with their known ones."""
    features = TfidfVectorizer(token_pattern=_TOKEN, lowercase=False, sublinear_tf=True, min_df=2)
    features.fit(" ".join(subject.known) for subject in (*study.scored, *study.background))
    sides = [subject.known for subject in study.scored[: len(revised)]], revised
    known, targets = (features.transform(map(" ".join, side)).toarray() for side in sides)
    shared = ((known - known.mean(axis=0)) * (targets - targets.mean(axis=0))).mean(axis=0)
    tokens = features.get_feature_names_out()
    return [(tokens[i], float(shared[i] / shared.sum())) for i in np.argsort(-shared)[:_SHOWN]]


def report(study: Study, revised: Sequence[Posts]) -> None:
    print(", ".join(f"{token!r} {share:.1%}" for token, share in telling_tokens(study, revised)))
