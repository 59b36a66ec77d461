"""spaCy's English tagger and dependency parser."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ownhand.errors import ModelError
from ownhand.text.sentences import passages
from ownhand.text.tokens import Token

# A sentence is parsed at this length at most, so that a pasted blob cannot exhaust memory.
_MAX_CHARACTERS = 20_000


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
            span.of(text)[:_MAX_CHARACTERS].encode("utf-8", "replace").decode()
            for text, own in zip(texts, spans, strict=True)
            for span in own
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
