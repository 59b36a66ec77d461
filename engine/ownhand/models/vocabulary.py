"""A model's tokenizer, and the fixed list of the tokens that it may write."""

from pathlib import Path

import regex
from tokenizers import Tokenizer

from ownhand.text.edits import Span

# Part of a character, or one that cannot be seen and could drive a terminal.
_UNWRITABLE = regex.compile(r"[\ufffd\p{Zl}\p{Zp}\p{C}]")


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        tokenizer = self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        # A special token's name in a text stays text.
        tokenizer.encode_special_tokens = True
        # After a word, because some tokenizers drop a space that comes first.
        anchor, _ = self.encode("a")
        pairs = [[*anchor, token] for token in range(tokenizer.get_vocab_size())]
        self.pieces: list[str] = [text.removeprefix("a") for text in tokenizer.decode_batch(pairs)]
        """The text of each token; none for a special one."""
        self.writable = [
            token
            for token, piece in enumerate(self.pieces)
            if piece and not _UNWRITABLE.search(piece)
        ]

    def encode(self, text: str) -> tuple[list[int], list[Span]]:
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return encoding.ids, [Span(*offsets) for offsets in encoding.offsets]

    def special(self, name: str) -> int:
        token: int | None = self._tokenizer.token_to_id(name)
        if token is None:
            raise LookupError(f"The tokenizer has no {name}.")
        return token
