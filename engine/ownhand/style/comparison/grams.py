"""What the classifier sees of a passage: its length, and runs of words and of characters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from ownhand.text.sentences import count_words, sentences
from ownhand.text.tokens import Token
from ownhand_resources import words

Gram: TypeAlias = tuple[Literal["length", "words", "characters"], str]

LENGTH: Gram = ("length", "")
_MOST_WORDS = 5
_CHARACTERS = 4
_CONTENT_TAGS = ("CD", "JJ", "NN", "RB", "VB")


class ParsedPassage:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens = text, tokens
        self.words = count_words(text)
        self.counts: dict[Gram, float] = {**Counter(self._grams())}
        # In words to a sentence, so that it does not depend on where the text was cut.
        self.counts[LENGTH] = self.words / max(len(sentences(text)), 1)

    def _grams(self) -> Iterator[Gram]:
        forms = ["‹start›", *map(_form, self.tokens)]
        for end in range(2, len(forms) + 1):
            for start in range(max(end - _MOST_WORDS, 0), end):
                yield "words", " ".join(forms[start:end])
        for start in range(len(self.text) - _CHARACTERS + 1):
            yield "characters", self.text[start : start + _CHARACTERS]


def _form(token: Token) -> str:
    """A content word is replaced by its tag."""
    is_function_word = token.text.lower() in words("style", "function")
    return (
        f"‹{token.tag}›" if token.tag[:2] in _CONTENT_TAGS and not is_function_word else token.text
    )
