"""A model of the writer's own words and phrases. It needs no download, and answers at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest

import regex

from ownhand.suggest.suggestion import KEEP_GOING, MOST_WORDS, Suggestion, has_word, unfinished
from ownhand.text.language import everyday_words

Context = tuple[str, ...]

_UNIT = regex.compile(r" ?(?:\w+(?:['’]\w+)*|[^\w\s]+)")
_LINE_START = "\n"
_READ_CHARACTERS = 80
_CANDIDATES = 8
# For contexts of no word to three: how much each further follower weighs against those seen.
_DOUBTS_ALONE = (1.0, 2.0, 2.0, 1.5)
# The chance that a word which the writer has never used has one given letter next.
_LETTER_CHANCE = 0.15
_KEPT_AT_FIRST, _KEPT_ONCE_BEGUN = 0.02, 0.9


class Phrases:
    """Counts of n-grams, with Witten-Bell smoothing. Any thread may read it once it is filled."""

    def __init__(self, kept: Sequence[str] = ()) -> None:
        self._followers: defaultdict[Context, dict[str, float]] = defaultdict(dict)
        self._weights: defaultdict[Context, float] = defaultdict(float)
        self._kept: defaultdict[Context, list[str]] = defaultdict(list)
        for units in map(_units, kept):
            for place, unit in enumerate(units):
                self._kept[_contexts([u.lower() for u in units[:place]])[-1]].append(unit)

    @property
    def is_empty(self) -> bool:
        return not (self._followers or self._kept)

    def knows(self, word: str) -> bool:
        """Whether the writer has used or kept it, in this case or another common one."""
        kept = {unit for units in self._kept.values() for unit in units}
        forms = (word, word.lower(), word.capitalize())
        return any(
            f" {form}" in own for form in forms for own in (self._followers.get((), ()), kept)
        )

    def add(self, text: str, weight: float = 1.0) -> None:
        for line in text.splitlines():
            history = [_LINE_START]
            for unit in _units(line):
                for context in _contexts(history):
                    followers = self._followers[context]
                    followers[unit] = followers.get(unit, 0.0) + weight
                    self._weights[context] += weight
                history.append(unit.lower())

    def following(
        self, before: str, typed: str, doubts: Sequence[float]
    ) -> tuple[dict[str, float], float]:
        """The likeliest words after `before` that begin with `typed`, each with its leading space.

        Also the probability that is left for another model.
        """
        line = before[-_READ_CHARACTERS:].rpartition("\n")[2]
        history = [_LINE_START, *(unit.lower() for unit in _units(line))]
        # Words are counted with a space before them, which is missing or typed already here.
        lead = " " * (not line[-1:].strip() and not typed.startswith(" "))
        found: defaultdict[str, float] = defaultdict(float)
        left = 1.0
        for context in reversed(_contexts(history)):
            if kept := self._kept.get(context):
                is_telling = any(unit.strip() not in everyday_words() for unit in context)
                share = left * (_KEPT_ONCE_BEGUN if is_telling else _KEPT_AT_FIRST)
                for unit in kept:
                    if unit.startswith(lead + typed):
                        found[unit[len(lead) :]] += share / len(kept)
                left -= share
            if followers := self._followers.get(context):
                doubt = doubts[len(context)] * len(followers)
                share = left / (self._weights[context] + doubt)
                for unit, weight in followers.items():
                    if unit.startswith(lead + typed):
                        found[unit[len(lead) :]] += share * weight
                left = share * doubt
        return dict(nlargest(_CANDIDATES, found.items(), key=lambda item: item[1])), left

    def suggest(self, prefix: str, count: int, allows: Callable[[str], bool]) -> list[Suggestion]:
        """`allows` is asked about each text that could be appended."""
        typed = unfinished(prefix)
        words = self._likeliest(prefix.removesuffix(typed), typed)
        options = {word[len(typed) :]: chance for word, chance in words.items()}
        if ended := options.pop("", 0.0):
            nexts = self._likeliest(prefix, "").items()
            options |= {word: ended * chance for word, chance in nexts if not word[0].isalnum()}
        ranked = sorted(options, key=options.__getitem__, reverse=True)
        kept = [added for added in ranked if has_word(added) and allows(added)][:count]
        return [Suggestion(self._extended(prefix, added, allows), options[added]) for added in kept]

    def _likeliest(self, before: str, typed: str) -> dict[str, float]:
        found, left = self.following(before, typed, _DOUBTS_ALONE)
        letters = len(typed.strip())
        total = sum(found.values()) + left * _LETTER_CHANCE**letters if letters else 1.0
        return {word: chance / total for word, chance in found.items()}

    def _extended(self, prefix: str, added: str, allows: Callable[[str], bool]) -> str:
        together = 1.0
        for _ in range(MOST_WORDS - 1):
            word, chance = next(iter(self._likeliest(prefix + added, "").items()), ("", 0.0))
            together *= chance
            if together < KEEP_GOING or added[-1] in ".!?" or not allows(added + word):
                break
            added += word
        return added


def _units(line: str) -> list[str]:
    return _UNIT.findall(" " + " ".join(line.split()))


def _contexts(history: Sequence[str]) -> list[Context]:
    """The shortest first."""
    sizes = range(min(len(history) + 1, len(_DOUBTS_ALONE)))
    return [tuple(history[len(history) - size :]) for size in sizes]
