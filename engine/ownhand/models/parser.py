"""spaCy's English tagger and dependency parser."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from ownhand.errors import ModelError
from ownhand.text.sentences import passages
from ownhand.text.tokens import Token

_MAX_CHARACTERS = 20_000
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
                kept = [word for word in next(documents) if not word.is_space]
                index = {word.i: len(tokens) + order for order, word in enumerate(kept)}
                tokens += [
                    Token(
                        span.start + word.idx,
                        word.text,
                        word.tag_,
                        word.dep_,
                        index.get(word.head.i, index[word.i]),
                    )
                    for word in kept
                ]
            yield tokens


def _parsable(passage: str) -> str:
    """With the same offsets, but no pasted blob to stall spaCy's tokenizer or exhaust memory."""
    calm = _BLOB.sub(lambda blob: "x".ljust(len(blob[0])), passage[:_MAX_CHARACTERS])
    return calm.encode("utf-8", "replace").decode()
