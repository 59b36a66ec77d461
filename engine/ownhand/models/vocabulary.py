"""A model's tokenizer, and the fixed list of the tokens that it may write."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ownhand.text.edits import Span

TokenArray: TypeAlias = NDArray[np.int64]

# Part of a character, or one that cannot be seen and could drive a terminal.
UNWRITABLE = regex.compile(r"[\ufffd\p{Zl}\p{Zp}\p{C}]")
_JOINS_WORD = regex.compile(r"[\w'’]")


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        tokenizer = self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        # A special token's name in a text stays text.
        tokenizer.encode_special_tokens = True
        # After a word, because some tokenizers drop a space that comes first.
        self._anchor, _ = self.encode("a")
        pairs = [[*self._anchor, token] for token in range(tokenizer.get_vocab_size())]
        self.pieces: list[str] = [text.removeprefix("a") for text in tokenizer.decode_batch(pairs)]
        """The text of each token; none for a special one."""
        self.writable = [
            token
            for token, piece in enumerate(self.pieces)
            if piece and not UNWRITABLE.search(piece)
        ]

    def encode(self, text: str) -> tuple[list[int], list[Span]]:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return encoding.ids, [Span(*offsets) for offsets in encoding.offsets]

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode([*self._anchor, *tokens])).removeprefix("a")

    def agreeing(self, owed: str) -> TokenArray:
        """The writable tokens that begin with `owed`, and the first of `owed` itself."""
        pieces, tokens = self._alphabetical
        found = tokens[bisect_left(pieces, owed) : bisect_left(pieces, owed + "\U0010ffff")]
        heads = [t for t in self.encode(owed)[0][:1] if 0 < len(self.pieces[t]) < len(owed)]
        return np.append(found, heads) if heads else found

    @cached_property
    def joiners(self) -> TokenArray:
        """The writable tokens that would go on with a word."""
        return np.array([t for t in self.writable if _JOINS_WORD.match(self.pieces[t])], np.int64)

    @cached_property
    def openers(self) -> TokenArray:
        """The other writable tokens."""
        return np.setdiff1d(self.writable, self.joiners)

    @cached_property
    def line_ends(self) -> TokenArray:
        breaks = ("\n", "\n\n")
        return np.array([t for t, piece in enumerate(self.pieces) if piece in breaks], np.int64)

    @cached_property
    def _alphabetical(self) -> tuple[list[str], TokenArray]:
        tokens = sorted(self.writable, key=self.pieces.__getitem__)
        return [self.pieces[token] for token in tokens], np.array(tokens, np.int64)

    def special(self, name: str) -> int:
        token: int | None = self._tokenizer.token_to_id(name)
        if token is None:
            raise LookupError(f"The tokenizer has no {name}.")
        return token
