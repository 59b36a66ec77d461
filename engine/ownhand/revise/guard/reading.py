"""One text as the guard's rules see it."""

from collections.abc import Sequence
from functools import cached_property

from ownhand.models.parser import Parser
from ownhand.revise.guard.cues import Cue, find_cues
from ownhand.revise.guard.numbers import Number, find_numbers
from ownhand.revise.guard.spelling import spelled_out, straightened
from ownhand.revise.guard.words import Word, read_words
from ownhand.text.edits import Span


class Reading:
    def __init__(self, typed: str, text: str, words: Sequence[Word]) -> None:
        self.typed = straightened(typed).strip()
        self.text = text
        """Spelled out. The words' positions count in this."""
        self.words = words

    @cached_property
    def numbers(self) -> list[Number]:
        return find_numbers(self.text)

    @cached_property
    def cues(self) -> list[Cue]:
        return find_cues(self.words, self._in_numbers)

    @cached_property
    def free(self) -> list[Word]:
        """The words that are part of no cue and no number."""
        taken = self._in_numbers.union(word.index for cue in self.cues for word in cue.words)
        return [word for word in self.words if word.index not in taken]

    @cached_property
    def content(self) -> list[Word]:
        """The words that need a counterpart."""
        return [
            word
            for word in self.free
            if word.text[0].isalpha() and not (word.is_in("function") or word.is_in("fillers"))
        ]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words)

    @cached_property
    def plains(self) -> frozenset[str]:
        return frozenset(word.plain for word in self.words)

    @cached_property
    def lemmas(self) -> list[str]:
        """In order, with an empty one at each end."""
        return ["", *(word.lemma for word in self.words), ""]

    def neighbours(self, word: Word) -> tuple[str, str]:
        return self.lemmas[word.index], self.lemmas[word.index + 2]

    def has(self, listed: str) -> bool:
        """Whether it holds a word of that list."""
        return any(word.is_in(listed) for word in self.words)

    def means(self, *meanings: str) -> bool:
        return any(cue.meaning in meanings for cue in self.cues)

    def children(self, head: Word, *roles: str) -> list[Word]:
        return [w for w in self.words if w.head == head.index != w.index and w.role in roles]

    def within(self, span: Span) -> list[Word]:
        return [word for word in self.words if word.start < span.end and span.start < word.end]

    def opens_sentence(self, word: Word) -> bool:
        before = self.text[: word.start].rstrip(" \"'([*-")
        return not before or before[-1] in ".!?:"

    @cached_property
    def _in_numbers(self) -> frozenset[int]:
        taken: set[int] = set()
        for number in self.numbers:
            taken.update(w.index for w in self.within(Span(number.span.start, number.digits.end)))
            after = self.within(Span(number.digits.end, number.span.end))
            # A unit may stand between a number and its qualifier: "3 years or so".
            taken.update(w.index for w in after if w is after[-1] or not w.tag.startswith("NN"))
        return frozenset(taken)


def read_all(texts: Sequence[str], parser: Parser | None) -> list[Reading]:
    spelled = [spelled_out(text) for text in texts]
    return list(map(Reading, texts, spelled, read_words(spelled, parser)))
