"""Finds the likeliest next words, under a mixture of the guided model and the writer's phrases.

The search is best first: a word is no likelier than its first tokens, so few are ever read.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from ownhand.models.vocabulary import TokenArray
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.style.features import Floats
from ownhand.suggest.adapted import GUIDANCE, Adapted, likeliest
from ownhand.suggest.prompt import Prompt
from ownhand.suggest.suggestion import (
    FINISH_PHRASE,
    KEEP_GOING,
    MOST_WORDS,
    SURE_WORD,
    Suggestion,
    ends_in_function_word,
    has_word,
)

_CANDIDATES = 12
_READINGS = 10
# Of the best one's chance. Below that, an alternative is mostly a misspelling.
_WORTH_OFFERING = 0.005
# Far above those of the phrases alone, since the model knows much and has read the samples too.
_DOUBTS = (200.0, 80.0, 80.0, 40.0)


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
    prefix: str,
    count: int,
    most_words: int = MOST_WORDS,
    least: float = 0.0,
    checkpoint: Checkpoint = unwatched,
) -> list[Suggestion]:
    """Best first, and none with a confidence under `least`."""
    prompt = adapted.prompt(prefix)
    adapted.model.next_probabilities(prompt.tokens, part(checkpoint, 0.0, 0.5))
    search, firsts = _Search(adapted, prompt, _Path()), dict[str, _Path]()
    while len(firsts) < count and (path := search.next(least, part(checkpoint, 0.5, 0.5))):
        firsts.setdefault(path.text, path)
        least = max(least, _WORTH_OFFERING * path.by_model / search.total)
    found = []
    for path in sorted(firsts.values(), key=lambda path: -path.by_model):
        longer = _extended(adapted, prompt, path, most_words - 1, part(checkpoint, 0.5, 0.5))
        confidence = min(path.by_model / search.total, 1.0)
        found.append(Suggestion(longer.text[len(prompt.typed) :].rstrip(), confidence))
    return found


def _extended(
    adapted: Adapted, prompt: Prompt, path: _Path, most_words: int, checkpoint: Checkpoint
) -> _Path:
    path = replace(path, by_model=1.0)
    for _ in range(most_words):
        least = FINISH_PHRASE if ends_in_function_word(path.text) else KEEP_GOING
        least = min(least, SURE_WORD * path.by_model)
        longer = _Search(adapted, prompt, path).next(least, checkpoint)
        if longer is None:
            break
        if (path := longer).text[-1] in ".!?":
            break
    return path


class _Search:
    def __init__(self, adapted: Adapted, prompt: Prompt, root: _Path) -> None:
        self._adapted, self._prompt, self._root = adapted, prompt, root
        self._model, self._open = adapted.model, [root]
        self.total = 1.0
        """The probability of what has been typed, as far as the search has seen."""

    def next(self, least: float, checkpoint: Checkpoint = unwatched) -> _Path | None:
        readings = _READINGS + len(self._prompt.typed) // 2
        while options := [path for path in self._open if readings or self._is_offer(path)]:
            path = max(options, key=lambda path: path.bound)
            if path.bound < least * self.total:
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
        (chances,) = self._adapted.guided([before], [best], [following[best]], GUIDANCE)
        own = {tuple(self._model.encode(word)): path.by_model * p for word, p in words.items()}
        return self._children(replace(path, own=own), best, chances * scale, following * scale)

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
        best, chances = likeliest(allowed, following, _CANDIDATES), following * path.by_model
        yield from self._children(path, best, chances[best], chances)

    def _children(
        self, path: _Path, best: TokenArray, chances: Floats, others: Floats
    ) -> Iterator[_Path]:
        """`others` has the chance of every token, for those that only the writer's words bring."""
        by_model = dict(zip(best.tolist(), chances.tolist(), strict=True))
        own: defaultdict[int, dict[tuple[int, ...], float]] = defaultdict(dict)
        for lacking, chance in path.own.items():
            if lacking:
                own[lacking[0]][lacking[1:]] = chance
        for token in by_model.keys() | own.keys():
            tokens, chance = (*path.tokens, token), by_model.get(token, float(others[token]))
            yield _Path(tokens, self._model.decode(tokens), chance, own[token], is_ended=False)


def _is_open(text: str) -> bool:
    """Whether a letter that follows would belong to the last word."""
    return text.rstrip("'’")[-1:].isalnum()
