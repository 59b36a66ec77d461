"""spaCy's English tagger and dependency parser."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any, TypeAlias

import regex

from ownhand.errors import ModelError
from ownhand.models.memo import Memo
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.document import Document
from ownhand.text.edits import Span
from ownhand.text.sentences import passages
from ownhand.text.surrogates import without_surrogates
from ownhand.text.tokens import Token

Rows: TypeAlias = tuple[tuple[int, str, str, str, int], ...]
"""A passage's tokens as plain tuples, which the garbage collector need not visit."""

_MAX_CHARACTERS = 20_000
_PASSAGES_A_STEP = 16
_BLOB = regex.compile(r"\S{100,}")


class Parser:
    """Always on the CPU: the model is too small to gain from a GPU."""

    def __init__(self, folder: Path) -> None:
        import spacy

        try:
            self._nlp = spacy.load(folder, exclude=["ner", "attribute_ruler", "lemmatizer"])
        except (OSError, ValueError) as error:
            raise ModelError(
                f"The parser in {folder} is damaged. Run `ownhand models remove parser`, "
                "then download it again."
            ) from error
        self.memo: Memo[str, Rows] = Memo()

    def parse(self, text: str, checkpoint: Checkpoint = unwatched) -> list[Token]:
        tokens: list[Token] = []
        for done, spans in _parts(text):
            checkpoint(done)
            tokens += _tokens(self._remembered(text, spans), spans, len(tokens))
        return tokens

    def parse_parts(self, text: str) -> Iterator[tuple[float, list[Token]]]:
        """The share before each part, and its tokens. Heads count from the part's first token."""
        for done, spans in _parts(text):
            yield done, _tokens(self._remembered(text, spans), spans)

    def parse_all(self, texts: Iterable[str]) -> Iterator[list[Token]]:
        """The tokens of each text, without its white space."""
        texts = list(texts)
        spans = [passages(text) for text in texts]
        parses = self._parses(s.of(t) for t, own in zip(texts, spans, strict=True) for s in own)
        for own in spans:
            yield _tokens(islice(parses, len(own)), own)

    def _remembered(self, text: str, spans: Sequence[Span]) -> list[Rows]:
        """A draft is read many times over, with most of its passages unchanged."""
        pieces = [span.of(text) for span in spans]
        return self.memo.ask(pieces, lambda new: [*self._parses(new)], _PASSAGES_A_STEP)

    def _parses(self, pieces: Iterable[str]) -> Iterator[Rows]:
        return map(_rows, self._nlp.pipe(map(_parsable, pieces), batch_size=32))


def read_document(
    text: str,
    parser: Parser | None,
    locked: Iterable[str] = (),
    apostrophe: str = "'",
    checkpoint: Checkpoint = unwatched,
) -> Document:
    return Document(text, parser.parse(text, checkpoint) if parser else (), apostrophe, locked)


def _parts(text: str) -> Iterator[tuple[float, Sequence[Span]]]:
    spans = passages(text)
    for first in range(0, len(spans), _PASSAGES_A_STEP):
        yield first / len(spans), spans[first : first + _PASSAGES_A_STEP]


def _rows(document: Any) -> Rows:
    kept = [word for word in document if not word.is_space]
    index = {word.i: order for order, word in enumerate(kept)}
    return tuple(
        (word.idx, word.text, intern(word.tag_), intern(word.dep_), index.get(word.head.i, order))
        for order, word in enumerate(kept)
    )


def _tokens(parses: Iterable[Rows], spans: Sequence[Span], before: int = 0) -> list[Token]:
    """`before` is the number of tokens that come before these passages."""
    tokens: list[Token] = []
    for rows, span in zip(parses, spans, strict=True):
        first = before + len(tokens)
        tokens += [
            Token(span.start + start, text, tag, role, first + head)
            for start, text, tag, role, head in rows
        ]
    return tokens


def _parsable(passage: str) -> str:
    """With the same offsets, but no pasted blob to stall spaCy's tokenizer or exhaust memory."""
    calm = _BLOB.sub(lambda blob: "x".ljust(len(blob[0])), passage[:_MAX_CHARACTERS])
    return without_surrogates(calm)
