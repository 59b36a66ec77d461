"""spaCy's English tagger and dependency parser."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import regex

from ownhand.errors import ModelError
from ownhand.jobs import Job
from ownhand.text.edits import Span
from ownhand.text.sentences import passages
from ownhand.text.tokens import Token

_MAX_CHARACTERS = 20_000
_PASSAGES_A_STEP = 16
_BLOB = regex.compile(r"\S{100,}")


class Parser:
    """Always on the CPU: the model is too small to gain from a GPU."""

    def __init__(self, folder: Path) -> None:
        import spacy

        try:
            self._nlp = spacy.load(folder, exclude=["ner", "lemmatizer", "attribute_ruler"])
        except (OSError, ValueError) as error:
            raise ModelError(
                f"The parser in {folder} is damaged. Run `ownhand models remove parser`, "
                "then download it again."
            ) from error

    def parse(self, text: str) -> list[Token]:
        return next(self.parse_all([text]))

    def parse_in_steps(self, text: str) -> Job[list[Token]]:
        tokens: list[Token] = []
        spans = passages(text)
        for first in range(0, len(spans), _PASSAGES_A_STEP):
            yield first / len(spans)
            some = spans[first : first + _PASSAGES_A_STEP]
            documents = self._nlp.pipe(_parsable(span.of(text)) for span in some)
            for span, document in zip(some, documents, strict=True):
                tokens += _tokens(document, span, len(tokens))
        return tokens

    def parse_all(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """The tokens of each text, without its white space."""
        texts = list(texts)
        spans = [passages(text) for text in texts]
        pieces = (
            _parsable(span.of(text)) for text, own in zip(texts, spans, strict=True) for span in own
        )
        documents = self._nlp.pipe(pieces, batch_size=32)
        for own in spans:
            tokens: list[Token] = []
            for span in own:
                tokens += _tokens(next(documents), span, len(tokens))
            yield tokens


def _tokens(document: Any, span: Span, first: int) -> list[Token]:
    """`first` is the number of the text's tokens before this passage."""
    kept = [word for word in document if not word.is_space]
    index = {word.i: order for order, word in enumerate(kept, first)}
    return [
        Token(
            span.start + word.idx,
            word.text,
            word.tag_,
            word.dep_,
            index.get(word.head.i, index[word.i]),
        )
        for word in kept
    ]


def _parsable(passage: str) -> str:
    """With the same offsets, but no pasted blob to stall spaCy's tokenizer or exhaust memory."""
    calm = _BLOB.sub(lambda blob: "x".ljust(len(blob[0])), passage[:_MAX_CHARACTERS])
    return calm.encode("utf-8", "replace").decode()
