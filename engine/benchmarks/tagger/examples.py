"""Sentences with a kind for each token: invented ones, variations of them, and ordinary ones."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeVar

import regex

from ownhand.privacy.leaks import identifiers, names, phrases
from ownhand.privacy.leaks.clue import TAKEN, listed
from ownhand.privacy.leaks.tagged import readings
from ownhand.privacy.leaks.tagger import KINDS
from ownhand.text.edits import Span
from ownhand.text.sentences import count_words, sentences
from ownhand.training.corpus import read_corpus

T = TypeVar("T")
DATA = Path(__file__).parent.parent / "data"

_MARK = regex.compile(r"\{(?P<kind>[arthfs])\|(?P<text>[^{}]+)\}")
_KIND = {kind[0]: kind for kind in KINDS[1:]}
_SWAPPED_LISTS = ("jobs", "relatives", "conditions", "treatments", "body_parts", "departments")
_ME = "i i'm im i've ive i'll me my myself we we're we've our am"
_OTHERS = (
    "he he's hes he's hes he'll him his himself they they're they've their is",
    "she she's shes she's shes she'll her her herself they they're they've their is",
    "they they're theyre they've theyve they'll them their themself they they're they've their are",
    "you you're youre you've youve you'll you your yourself you you're you've your are",
)
_JOINS = ((), (",",), ("and",), ("but",), ("so",), (",", "and"), ("because",))
_MOST_WORDS = 35
_TUNING_AUTHORS = 100
"""The first authors of `reddit-train` are left for counting false alarms."""


@dataclass(frozen=True)
class Example:
    words: list[str]
    kinds: list[int]


def read_marked(file: Path) -> Iterator[tuple[str, list[tuple[Span, str]]]]:
    """Each line without its marks, and the span and kind of each."""
    for line in file.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            labels = []
            for mark in _MARK.finditer(line):
                start = len(_MARK.sub(r"\g<text>", line[: mark.start()]))
                labels.append((Span(start, start + len(mark["text"])), _KIND[mark["kind"]]))
            yield _MARK.sub(r"\g<text>", line), labels


def invented() -> list[Example]:
    examples = []
    for text, labels in read_marked(DATA / "disclosures-train.txt"):
        kinds = {i: KINDS.index(kind) for span, kind in labels for i in range(span.start, span.end)}
        for tokens in readings(_blotted(text)):
            words = [token[0].lower() for token in tokens]
            examples.append(Example(words, [kinds.get(token.start(), 0) for token in tokens]))
    return examples


def sentences_of(corpora: Path, chance: random.Random) -> Iterator[str]:
    """Real sentences, in random order."""
    authors = read_corpus(corpora, "reddit-train")[_TUNING_AUTHORS:]
    rows = [row.replace("’", "'") for author in authors for row in author.texts]
    chance.shuffle(rows)
    for row in rows:
        yield from (s.of(row) for s in sentences(row) if count_words(s.of(row)) <= _MOST_WORDS)


def ordinary(real: Iterable[str]) -> Iterator[Example]:
    """Those in which no rule finds the writer. A few do tell something all the same."""
    for sentence in real:
        if not any(any(phrases.find(sentence, group)) for group in ("disclosures", "mentions")):
            yield from (Example(words, [0] * len(words)) for words in words_of(sentence))


def words_of(text: str) -> Iterator[list[str]]:
    return ([token[0].lower() for token in tokens] for tokens in readings(_blotted(text)))


def _blotted(text: str) -> str:
    """As the tagger meets it: without its names and identifiers."""
    letters = list(text)
    for clue in chain(identifiers.find(text), names.find(text)):
        letters[clue.span.start : clue.span.end] = TAKEN * (clue.span.end - clue.span.start)
    return "".join(letters)


def batches(
    items: Sequence[T], size: int, length: Callable[[T], int], chance: random.Random
) -> list[Sequence[T]]:
    """In random order, and each of about one length, since padding costs as much as words."""
    by_length = sorted(items, key=length)
    found: list[Sequence[T]] = [by_length[i : i + size] for i in range(0, len(items), size)]
    chance.shuffle(found)
    return found


class Variations:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._examples, self._chance = examples, chance
        lists = [sorted(w for w in listed(name) if w.isalpha()) for name in _SWAPPED_LISTS]
        self._alike = {word: words for words in lists for word in words}

    def draw(self) -> Example:
        """One example, or two run together as hurried writers do."""
        first = self._one()
        if self._chance.random() > 0.3:
            return first
        second, join = self._one(), self._chance.choice(_JOINS)
        end = -1 if first.words[-1] in ".!?" else None
        return Example(
            [*first.words[:end], *join, *second.words],
            [*first.kinds[:end], *[0] * len(join), *second.kinds],
        )

    def _one(self) -> Example:
        example, chance = self._chance.choice(self._examples), self._chance
        words = [
            chance.choice(self._alike[word])
            if kind and word in self._alike and chance.random() < 0.3
            else word
            for word, kind in zip(example.words, example.kinds, strict=True)
        ]
        kinds = example.kinds
        if chance.random() < 0.2 and _hangs_on_pronouns(example):
            # The same said of someone else tells nothing about the writer.
            others = dict(zip(_ME.split(), chance.choice(_OTHERS).split(), strict=True))
            words, kinds = [others.get(word, word) for word in words], [0] * len(words)
        if chance.random() < 0.1 and words[-1] == ".":
            where = [chance.choice(("at", "in", "with", "for")), TAKEN]
            words, kinds = [*words[:-1], *where, "."], [*kinds[:-1], 0, 0, 0]
        if chance.random() < 0.2:
            words = [word.replace("'", "") or word for word in words]
        if chance.random() < 0.2 and len(words) > 1 and words[-1] == ".":
            words, kinds = words[:-1], kinds[:-1]
        return Example(words, kinds)


def _hangs_on_pronouns(example: Example) -> bool:
    """Whether the writer is named before, or at the start of, the first thing that is told."""
    first = next((place for place, kind in enumerate(example.kinds) if kind), None)
    return first is not None and not set(_ME.split()).isdisjoint(example.words[: first + 1])
