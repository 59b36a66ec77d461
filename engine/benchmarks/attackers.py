"""Outside attackers. They share no code and no weights with the panel, and steer nothing."""

import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.metrics import Scores
from benchmarks.protocol import Posts, Study

Attack = Callable[[Sequence[Posts]], Scores]
_TOKEN = r"\w+(?:['’]\w+)*|[^\w\s]+|\s{2,}"


def _joined(sets: Sequence[Posts]) -> list[str]:
    return ["\n".join(posts) for posts in sets]


def compression(gallery: Sequence[Posts]) -> Attack:
    """The bytes that DEFLATE saves on the target when it is primed with the known posts."""
    primers = [text.encode() for text in _joined(gallery)]

    def size(data: bytes, primer: bytes) -> int:
        compressor = zlib.compressobj(9, zlib.DEFLATED, -15, zdict=primer)
        return len(compressor.compress(data) + compressor.flush())

    def attack(targets: Sequence[Posts]) -> Scores:
        texts = [text.encode() for text in _joined(targets)]
        return np.array([[-size(text, primer) / len(text) for primer in primers] for text in texts])

    return attack


def markov(gallery: Sequence[Posts]) -> Attack:
    """The target's likelihood under each writer's character model, smoothed toward everyone's."""
    order, prior = 3, 12.0

    def grams(text: str) -> list[str]:
        return [text[i : i + order] for i in range(len(text) - order + 1)]

    def contexts(text: str) -> list[str]:
        return [gram[:-1] for gram in grams(text)]

    everyone = "\n".join(_joined(gallery))
    all_grams, all_contexts = Counter(grams(everyone)), Counter(contexts(everyone))
    counters = [CountVectorizer(analyzer=items) for items in (grams, contexts)]
    tables = [counter.fit_transform(_joined(gallery)).T.tocsr() for counter in counters]

    def counts(kind: int, items: Sequence[str]) -> Scores:
        """[items, writers]"""
        rows = np.array([counters[kind].vocabulary_.get(item, -1) for item in items])
        return np.asarray(tables[kind][rows].toarray() * (rows >= 0)[:, None])

    def likelihoods(text: str) -> Scores:
        found = list(set(grams(text)))
        usual = np.array([(all_grams[g] + 0.1) / (all_contexts[g[:-1]] + 10) for g in found])
        smoothed = counts(0, found) + prior * usual[:, None]
        totals = counts(1, [gram[:-1] for gram in found]) + prior
        return np.asarray(np.log(smoothed / totals).mean(axis=0))

    return lambda targets: np.array([likelihoods(text) for text in _joined(targets)])


def classifier(gallery: Sequence[Posts]) -> Attack:
    """A linear support vector machine, trained on the known posts with a class for each writer."""
    features = TfidfVectorizer(
        analyzer="char", ngram_range=(1, 4), lowercase=False, sublinear_tf=True, min_df=2
    )
    inputs = features.fit_transform([post for posts in gallery for post in posts])
    labels = [writer for writer, posts in enumerate(gallery) for _ in posts]
    model = LinearSVC(C=0.5, random_state=0).fit(inputs, labels)
    weights = np.ascontiguousarray(model.coef_.T)
    return lambda targets: np.array(
        [(features.transform(posts) @ weights).mean(axis=0) + model.intercept_ for posts in targets]
    )


def words(gallery: Sequence[Posts]) -> Attack:
    """The cosine of TF-IDF vectors of words and punctuation."""
    features = TfidfVectorizer(token_pattern=_TOKEN, lowercase=False, sublinear_tf=True, min_df=2)
    known = features.fit_transform(_joined(gallery))
    return lambda targets: np.asarray((features.transform(_joined(targets)) @ known.T).toarray())


def delta(gallery: Sequence[Posts]) -> Attack:
    """Cosine Delta on the commonest character pairs."""
    features = TfidfVectorizer(
        analyzer="char",
        ngram_range=(1, 2),
        lowercase=False,
        use_idf=False,
        norm="l1",
        max_features=600,
    )
    known = np.sqrt(features.fit_transform(_joined(gallery)).toarray())

    def standard(rates: Scores) -> Scores:
        scores = (rates - known.mean(axis=0)) / known.std(axis=0)
        return np.asarray(scores / np.linalg.norm(scores, axis=1, keepdims=True))

    return lambda targets: (
        standard(np.sqrt(features.transform(_joined(targets)).toarray())) @ standard(known).T
    )


class Attackers:
    """All of them, each normalized against the study's background writers."""

    def __init__(self, study: Study) -> None:
        self._scored = len(study.scored)
        gallery = [subject.known for subject in (*study.scored, *study.background)]
        strangers = [subject.targets for subject in study.background]
        makers = (compression, markov, classifier, words, delta)
        self._attacks = {make.__name__: make(gallery) for make in makers}
        self._strangers = {name: attack(strangers) for name, attack in self._attacks.items()}

    def scores(self, targets: Sequence[Posts]) -> Mapping[str, Scores]:
        found = {
            name: normalized(attack(targets), self._strangers[name], self._scored)
            for name, attack in self._attacks.items()
        }
        return {**found, "mean": np.mean(list(found.values()), axis=0)}


def normalized(scores: Scores, strangers: Scores, scored: int) -> Scores:
    """Standardize each target against the background's known posts, which are the columns from
    `scored` on, and then each writer against the background's targets, the rows of `strangers`.
    """

    def by_target(rows: Scores) -> Scores:
        cohort = rows[:, scored:]
        centred = rows[:, :scored] - cohort.mean(axis=1, keepdims=True)
        return np.asarray(centred / cohort.std(axis=1, keepdims=True))

    usual = by_target(strangers)
    return np.asarray((by_target(scores) - usual.mean(axis=0)) / usual.std(axis=0))
