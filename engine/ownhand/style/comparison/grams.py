"""What the classifier sees of a passage: its length, and runs of words and of characters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

import regex

from ownhand.text.edits import Span
from ownhand.text.sentences import count_words, sentences
from ownhand.text.tokens import Token
from ownhand_resources import table, words

Gram: TypeAlias = tuple[Literal["length", "words", "characters"], str]

LENGTH: Gram = ("length", "")
_MOST_WORDS = 5
_CHARACTERS = 4
_START = "‹start›"
_TAG = regex.compile(r"‹([^›]+)›")


class ParsedPassage:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self._tokens = text, tokens
        self.words = count_words(text)
        self.counts: dict[Gram, float] = {**Counter(gram for gram, _, _ in self._grams())}
        # In words to a sentence, so that it does not depend on where the text was cut.
        self.counts[LENGTH] = self.words / max(len(sentences(text)), 1)

    def find(self, wanted: Gram) -> Span:
        return next(Span(start, end) for gram, start, end in self._grams() if gram == wanted)

    def _grams(self) -> Iterator[tuple[Gram, int, int]]:
        forms = [(_START, 0, 0)]
        forms += [(_form(token), token.start, token.end) for token in self._tokens]
        for first, (run, start, end) in enumerate(forms):
            if first:
                yield ("words", run), start, end
            for form, _, end in forms[first + 1 : first + _MOST_WORDS]:
                run = f"{run} {form}"
                yield ("words", run), start, end
        for start in range(len(self.text) - _CHARACTERS + 1):
            yield ("characters", self.text[start : start + _CHARACTERS]), start, start + _CHARACTERS


def describe(gram: Gram, example: str) -> str:
    """In words that anyone can read. `example` is the text at one place where it shows."""
    kind, run = gram
    if kind == "characters":
        shown = " ".join(example.split())
        return f"words like “{shown}”" if shown else "extra spaces or empty lines"
    opening, run = "starting with " * run.startswith(_START), run.removeprefix(f"{_START} ")
    parts = [part.strip() for part in _TAG.split(run)]
    # The split leaves words and the names of tags by turns.
    named = [
        f"{'an' if part.lstrip('-')[0] in 'aeiou' else 'a'} {part}" if number % 2 else f"“{part}”"
        for number, part in enumerate(parts)
        if part
    ]
    return opening + ", then ".join(named)


def _form(token: Token) -> str:
    """A content word is replaced by the plain name of its tag."""
    name = table("comparison")["content_tags"].get(token.tag)
    is_kept = name is None or token.text.lower() in words("style", "function")
    return token.text if is_kept else f"‹{name}›"
