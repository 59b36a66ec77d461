"""Finds the likeliest next words, under a mixture of the model and the writer's phrases.

The search is best first: a word is no likelier than its first tokens, so few are ever read.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from ownhand.models.vocabulary import TokenArray
from ownhand.progress import Checkpoint, held, stages, unwatched
from ownhand.style.features import Floats
from ownhand.suggest.adapted import Adapted, Prompt, likeliest
from ownhand.suggest.suggestion import (
    KEEP_GOING,
    MOST_WORDS,
    Suggestion,
    has_word,
    is_worth_showing,
    last_word,
    least_worth,
    worth,
)
from ownhand.text.lexicon import DICTIONARY, entry

_CANDIDATES = 12
_READINGS = 10
# Of the best one's chance. Below that, an alternative is mostly a misspelling.
_WORTH_OFFERING = 0.005
_WORTH_READING_AHEAD = 0.1
# Far above those of the phrases alone, since the model knows much and has read the samples too.
_DOUBTS = (200.0, 80.0, 80.0, 40.0)
_KEYS_HOPED, _KEYS_OF_WORD = 1.5, 7
"""Beyond its text, for a word that may not be over; and for one that is not begun."""
_KEYS_AFTER_MARK = 0.5
"""Few, since the word after a mark is seldom foreseen, and looking costs a pass."""


@dataclass(frozen=True)
class _Path:
    tokens: tuple[int, ...] = ()
    text: str = ""
    by_model: float = 1.0
    own: Mapping[tuple[int, ...], float] = field(default_factory=dict)
    """The writer's words that this may yet become: the tokens that each lacks, and its chance."""
    is_ended: bool = True
    """Whether its last word is over. Then all of its chance is in `by_model`."""

    @property
    def bound(self) -> float:
        return self.by_model + max(self.own.values(), default=0.0)


def suggestions(
    adapted: Adapted,
    prompt: Prompt,
    count: int,
    most_words: int = MOST_WORDS,
    checkpoint: Checkpoint = unwatched,
) -> list[Suggestion]:
    """The likeliest first."""
    stage = stages(checkpoint, reading=1, searching=1)
    adapted.model.next_probabilities(prompt.tokens, stage["reading"])
    checkpoint = held(stage["searching"], 0)
    search, firsts, least = _Search(adapted, prompt, _Path()), dict[str, _Path](), 0.0
    while len(firsts) < count and (path := search.next(least, checkpoint)):
        firsts.setdefault(path.text, path)
        least = max(least, _WORTH_OFFERING * path.by_model / search.total)
    found = []
    for path in sorted(firsts.values(), key=lambda path: -path.by_model):
        texts = _growing(_Search, adapted, prompt, path, checkpoint)
        *_, added = islice(texts, most_words)
        found.append(Suggestion(added, min(path.by_model / search.total, 1.0)))
    return found


def offers(adapted: Adapted, prompt: Prompt, checkpoint: Checkpoint = unwatched) -> Iterator[str]:
    """The one suggestion that is most worth showing unasked, if any is, and again as it grows."""
    adapted.model.next_probabilities(prompt.tokens, checkpoint)
    if path := _ByWorth(adapted, prompt, _Path()).next(1.0, checkpoint):
        texts = islice(_growing(_Hasty, adapted, prompt, path, checkpoint), MOST_WORDS)
        yield from (added for added in texts if is_worth_showing(prompt.draft, added))
    # While the writer reads it: the word that they are likeliest to finish with the next keys.
    _Search(adapted, prompt, _Path()).next(_WORTH_READING_AHEAD, checkpoint)


def _growing(
    search: type["_Search"], adapted: Adapted, prompt: Prompt, first: _Path, checkpoint: Checkpoint
) -> Iterator[str]:
    """The text to append, a word longer each time, to the end of its phrase."""
    path: _Path | None = replace(first, by_model=1.0, own={})
    last = ""
    while path:
        if path.text != last:
            yield path.text[len(prompt.typed) :].rstrip()
        if (last := path.text)[-1] in ".!?":
            break
        path = search(adapted, prompt, path).next(KEEP_GOING * path.is_ended, checkpoint)


class _Search:
    def __init__(self, adapted: Adapted, prompt: Prompt, root: _Path) -> None:
        self._adapted, self._prompt, self._root = adapted, prompt, root
        self._model, self._open = adapted.model, [root]
        self.total = 1.0
        """The probability of what has been typed, as far as the search has seen."""

    def next(self, least: float, checkpoint: Checkpoint = unwatched) -> _Path | None:
        readings = _READINGS + len(self._prompt.typed) // 2
        while options := [path for path in self._open if readings or self._is_offer(path)]:
            path = max(options, key=self._score)
            if self._score(path) < least * self.total:
                return None
            self._open.remove(path)
            if not self._is_offer(path):
                readings -= 1
                following = self._model.next_probabilities(
                    [*self._prompt.tokens, *path.tokens], checkpoint
                )
                self._open += (self._begin if path.is_ended else self._go_on)(path, following)
            elif self._adapted.voice.limits.allows(self._prompt.draft, self._added(path)):
                return path
            else:
                least = max(least, _WORTH_OFFERING * path.by_model / self.total)
        return None

    def _score(self, path: _Path) -> float:
        return path.bound

    def _is_offer(self, path: _Path) -> bool:
        """A mark may end a suggestion, but is none by itself."""
        return path.is_ended and path is not self._root and has_word(self._added(path))

    def _added(self, path: _Path) -> str:
        return path.text[len(self._prompt.typed) :]

    def _begin(self, path: _Path, following: Floats) -> Iterator[_Path]:
        """A new word, of the model's or of the writer's."""
        vocabulary, before = self._model.vocabulary, self._prompt.before + path.text
        owed = self._prompt.typed[len(path.text) :]
        words, left = self._adapted.voice.phrases.following(before, owed, _DOUBTS)
        scale = path.by_model * left
        if owed:
            allowed = vocabulary.agreeing(owed)
            self.total = scale * float(following[allowed].sum()) + sum(words.values()) + 1e-30
        elif _is_open(path.text):
            allowed = vocabulary.openers
            scale /= max(1 - float(following[vocabulary.joiners].sum()), 1e-6)
        else:
            allowed = vocabulary.agreeing("")
        best = likeliest(allowed, following, _CANDIDATES)
        own = {tuple(self._model.encode(word)): path.by_model * p for word, p in words.items()}
        return self._children(replace(path, own=own), best, following * scale)

    def _go_on(self, path: _Path, following: Floats) -> Iterator[_Path]:
        vocabulary, owed = self._model.vocabulary, self._prompt.typed[len(path.text) :]
        allowed = vocabulary.agreeing(owed) if owed else vocabulary.joiners
        if not owed and not _is_open(path.text):
            allowed = allowed[:0]
        rest = path.by_model * max(1 - float(following[allowed].sum()), 0.0)
        if owed:
            self.total = max(self.total - rest, path.bound - rest, 1e-30)
        elif not path.text.endswith("\ufffd"):
            yield _Path(path.tokens, path.text, rest + path.own.get((), 0.0))
        best = likeliest(allowed, following, _CANDIDATES)
        yield from self._children(path, best, following * path.by_model)

    def _children(self, path: _Path, best: TokenArray, chances: Floats) -> Iterator[_Path]:
        """By the model's `best` tokens, and by those that the writer's words bring."""
        own: defaultdict[int, dict[tuple[int, ...], float]] = defaultdict(dict)
        for lacking, chance in path.own.items():
            if lacking:
                own[lacking[0]][lacking[1:]] = chance
        for token in {*best.tolist(), *own}:
            tokens, chance = (*path.tokens, token), float(chances[token])
            yield _Path(tokens, self._model.decode(tokens), chance, own[token], is_ended=False)


class _Hasty(_Search):
    """Offers a whole word or a mark before the model has read it, which saves a pass."""

    def _is_offer(self, path: _Path) -> bool:
        word = entry(last_word(path.text))
        is_whole = (word.authors > 0 and word.has(DICTIONARY)) or path.text.endswith((*".,!?",))
        is_over = path.is_ended or (is_whole and not any(path.own))
        return is_over and path is not self._root and has_word(self._added(path))


class _ByWorth(_Hasty):
    """Ranks by worth in place of chance, scaled so that what is just worth showing scores 1."""

    def _score(self, path: _Path) -> float:
        added = self._added(path)
        if self._is_offer(path):
            keys = len(added) - 1.0
        elif has_word(added):
            keys = _KEYS_OF_WORD if any(path.own) else len(added) - 1 + _KEYS_HOPED
        else:
            keys = _KEYS_AFTER_MARK if added.strip() else _KEYS_OF_WORD
        return worth(path.bound, keys) / least_worth(added)


def _is_open(text: str) -> bool:
    """Whether a letter that follows would belong to the last word."""
    return text.rstrip("'’")[-1:].isalnum()
