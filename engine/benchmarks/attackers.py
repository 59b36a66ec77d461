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


class Compression:
    """The bytes that DEFLATE saves on the target when it is primed with the known posts."""

    def __init__(self, gallery: Sequence[Posts]) -> None:
        self._primers = [text.encode() for text in _joined(gallery)]

    def __call__(self, targets: Sequence[Posts]) -> Scores:
        def size(data: bytes, primer: bytes) -> int:
            compressor = zlib.compressobj(9, zlib.DEFLATED, -15, zdict=primer)
            return len(compressor.compress(data) + compressor.flush())

        texts = [text.encode() for text in _joined(targets)]
        return np.array([[-size(text, p) / len(text) for p in self._primers] for text in texts])


def _trigrams(text: str) -> list[str]:
    return [text[i : i + 3] for i in range(len(text) - 2)]


def _contexts(text: str) -> list[str]:
    return [gram[:-1] for gram in _trigrams(text)]


class Markov:
    """The target's likelihood under each writer's character model, smoothed toward everyone's."""

    _PRIOR = 12.0

    def __init__(self, gallery: Sequence[Posts]) -> None:
        texts = _joined(gallery)
        everyone = "\n".join(texts)
        self._grams, self._contexts = Counter(_trigrams(everyone)), Counter(_contexts(everyone))
        self._counters = [CountVectorizer(analyzer=items) for items in (_trigrams, _contexts)]
        self._tables = [counter.fit_transform(texts).T.tocsr() for counter in self._counters]

    def __call__(self, targets: Sequence[Posts]) -> Scores:
        return np.array([self._likelihoods(text) for text in _joined(targets)])

    def _counts(self, kind: int, items: Sequence[str]) -> Scores:
        """[items, writers]"""
        rows = np.array([self._counters[kind].vocabulary_.get(item, -1) for item in items])
        return np.asarray(self._tables[kind][rows].toarray() * (rows >= 0)[:, None])

    def _likelihoods(self, text: str) -> Scores:
        found = list(set(_trigrams(text.ljust(3))))
        usual = np.array([(self._grams[g] + 0.1) / (self._contexts[g[:-1]] + 10) for g in found])
        smoothed = self._counts(0, found) + self._PRIOR * usual[:, None]
        totals = self._counts(1, [gram[:-1] for gram in found]) + self._PRIOR
        return np.asarray(np.log(smoothed / totals).mean(axis=0))


class Classifier:
    """A linear support vector machine, trained on the known posts with a class for each writer."""

    def __init__(self, gallery: Sequence[Posts]) -> None:
        self._features = TfidfVectorizer(
            analyzer="char", ngram_range=(1, 4), lowercase=False, sublinear_tf=True, min_df=2
        )
        inputs = self._features.fit_transform([post for posts in gallery for post in posts])
        labels = [writer for writer, posts in enumerate(gallery) for _ in posts]
        model = LinearSVC(C=0.5, random_state=0).fit(inputs, labels)
        self._weights, self._biases = np.ascontiguousarray(model.coef_.T), model.intercept_

    def __call__(self, targets: Sequence[Posts]) -> Scores:
        margins = [self._features.transform(posts) @ self._weights for posts in targets]
        return np.array([own.mean(axis=0) + self._biases for own in margins])


class Words:
    """The cosine of TF-IDF vectors of words and punctuation."""

    def __init__(self, gallery: Sequence[Posts]) -> None:
        self._features = TfidfVectorizer(
            token_pattern=_TOKEN, lowercase=False, sublinear_tf=True, min_df=2
        )
        self._known = self._features.fit_transform(_joined(gallery))

    def __call__(self, targets: Sequence[Posts]) -> Scores:
        return np.asarray((self._features.transform(_joined(targets)) @ self._known.T).toarray())


class Delta:
    """Cosine Delta on the commonest character pairs."""

    def __init__(self, gallery: Sequence[Posts]) -> None:
        self._features = TfidfVectorizer(
            analyzer="char",
            ngram_range=(1, 2),
            lowercase=False,
            use_idf=False,
            norm="l1",
            max_features=600,
        )
        self._known = np.sqrt(self._features.fit_transform(_joined(gallery)).toarray())

    def __call__(self, targets: Sequence[Posts]) -> Scores:
        rates = np.sqrt(self._features.transform(_joined(targets)).toarray())
        return self._standard(rates) @ self._standard(self._known).T

    def _standard(self, rates: Scores) -> Scores:
        scores = (rates - self._known.mean(axis=0)) / self._known.std(axis=0)
        return np.asarray(scores / np.linalg.norm(scores, axis=1, keepdims=True))


class Attackers:
    """All of them, each normalized against the study's background writers."""

    def __init__(self, study: Study) -> None:
        self._scored = len(study.scored)
        gallery = [subject.known for subject in (*study.scored, *study.background)]
        strangers = [subject.targets for subject in study.background]
        kinds: Sequence[Callable[[Sequence[Posts]], Attack]]
        kinds = Compression, Markov, Classifier, Words, Delta
        self._attacks = {kind.__name__.lower(): kind(gallery) for kind in kinds}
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
