"""The four ways in which an attacker reads a text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from benchmarks.protocol import Posts, Study, Subject

COMMON_WORDS = 300
_WORD = regex.compile(r"\w+(?:['’]\w+)*")
_STRAIGHT = str.maketrans(
    {**dict.fromkeys("‘’‚‛′´", "'"), **dict.fromkeys("“”„‟″«»", '"'), "…": "..."}
)
_DASH = regex.compile(r"[\p{Pd}−]")


@dataclass(frozen=True)
class View:
    name: str
    is_evened: bool
    kept: tuple[str, ...] | None
    """The only words that stay legible, or None for all."""

    def of(self, posts: Posts) -> Posts:
        if self.is_evened:
            posts = [evened(post) for post in posts]
        if self.kept is None:
            return posts
        kept = frozenset(self.kept)
        return [distorted(post, kept) for post in posts]

    def of_study(self, study: Study) -> Study:
        def seen(subjects: Sequence[Subject]) -> list[Subject]:
            return [Subject(self.of(s.known), self.of(s.targets), ()) for s in subjects]

        return Study(seen(study.scored), seen(study.background))


def four_views(common: tuple[str, ...]) -> list[View]:
    return [
        View("style, evened", True, common),
        View("style", False, common),
        View("evened", True, None),
        View("full", False, None),
    ]


def common_words(texts: Iterable[str]) -> tuple[str, ...]:
    """Those that occur in most texts."""
    counts = Counter(word for text in texts for word in {*map(_key, _WORD.findall(text))})
    return tuple(sorted(counts, key=lambda word: (-counts[word], word))[:COMMON_WORDS])


def evened(text: str) -> str:
    """With quotation marks, apostrophes, dashes and spaces straightened."""
    return " ".join(_DASH.sub("-", text.translate(_STRAIGHT)).split())


def distorted(text: str, kept: frozenset[str]) -> str:
    """Text distortion, after Stamatatos (2017): of any other word only its capital is left."""

    def mark(word: regex.Match[str]) -> str:
        return word[0] if _key(word[0]) in kept else "X" if word[0][0].isupper() else "x"

    return _WORD.sub(mark, text)


def _key(word: str) -> str:
    return word.lower().replace("’", "'")
