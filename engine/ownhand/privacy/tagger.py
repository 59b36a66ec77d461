"""The trained tagger: how likely each word of a text is to be part of a telling detail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

import numpy as np
import regex
import torch
from numpy.typing import NDArray

from ownhand.models.deberta import FIRST, SEPARATOR, Deberta
from ownhand.models.memo import Memo
from ownhand.privacy.tags import LABELS
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.surrogates import without_surrogates

_ALTERNATING = regex.compile(
    r"^\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}\p{L}|\p{Ll}\p{Lu}\p{Ll}?(?:\p{Lu}|$)"
)
_TOKENS_A_WORD, _WINDOW, _MARGIN = 8, 256, 32


@dataclass(frozen=True)
class Window:
    tokens: tuple[int, ...]
    words: Sequence[int]
    """The word of each token; -1 for those that are only context."""


def windows(network: Deberta, words: Sequence[str]) -> Iterator[Window]:
    """Each word is judged in one window, with a margin of context on both sides."""
    encodings = network.tokenizer.encode_batch([*map(_spelled, words)], add_special_tokens=False)
    pieces = [encoding.ids[:_TOKENS_A_WORD] for encoding in encodings]
    tokens, owners = [*chain(*pieces)], [n for n, own in enumerate(pieces) for _ in own]
    count = -(-len(tokens) // _WINDOW)
    for number in range(count):
        start, end = (len(tokens) * n // count for n in (number, number + 1))
        before, after = tokens[max(start - _MARGIN, 0) : start], tokens[end : end + _MARGIN]
        yield Window(
            (FIRST, *before, *tokens[start:end], *after, SEPARATOR),
            [-1] * (1 + len(before)) + owners[start:end] + [-1] * (len(after) + 1),
        )


def _spelled(word: str) -> str:
    """As the tokenizer knows it: it has no line break, and shreds wOrDs LiKe ThEsE."""
    if word.isspace():
        return "¶"
    return word.lower() if _ALTERNATING.search(word) else without_surrogates(word)


class Tagger:
    def __init__(self, network: Deberta) -> None:
        self._network, self._adapter = network, network.adapter("tagger")
        self._memo = Memo[tuple[int, ...], NDArray[np.float32]](network.batch_scale, 1024)

    def probabilities(
        self, words: Sequence[str], checkpoint: Checkpoint = unwatched
    ) -> NDArray[np.float32]:
        """For each word, those of `LABELS`."""
        parts = [*windows(self._network, words)]
        answers = self._memo.ask([part.tokens for part in parts], self._logits, 1, checkpoint)
        # The last row takes the context's tokens.
        sums, counts = torch.zeros(len(words) + 1, len(LABELS)), torch.zeros(len(words) + 1, 1)
        for part, logits in zip(parts, answers, strict=True):
            owners = (torch.tensor(part.words),)
            sums.index_put_(owners, torch.from_numpy(logits), accumulate=True)
            counts.index_put_(owners, torch.ones(1), accumulate=True)
        # A word of which the tokenizer leaves nothing is no detail.
        sums[:, :1][counts == 0] = 99.0
        return (sums / counts.clamp(min=1))[:-1].softmax(-1).numpy()

    @torch.inference_mode()
    def _logits(self, rows: Sequence[tuple[int, ...]]) -> list[NDArray[np.float32]]:
        logits = self._network.tag(rows, self._adapter).cpu().numpy()
        return np.split(logits, [*accumulate(map(len, rows))][:-1])
