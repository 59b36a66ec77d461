"""RoBERTa, asked for the tokens that are masked in the second of two copies of a passage."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from ownhand.models.device import Device
from ownhand.models.loading import load_for_batches, loading
from ownhand.models.memo import Memo
from ownhand.models.vocabulary import Vocabulary
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.edits import Span

_ALTERNATIVES = 20
_LONGEST_PASSAGE = 250


class MaskedModel:
    def __init__(self, folder: Path, device: Device) -> None:
        with loading(folder):
            self.vocabulary = Vocabulary(folder)
            self._start, self._end, self._mask = map(
                self.vocabulary.special, ("<s>", "</s>", "<mask>")
            )
            self.network = load_for_batches("RobertaForMaskedLM", folder, device)
        # In bfloat16, logits of this size would come in steps of an eighth. The head shares the
        # input embeddings' weights, so it gets a copy.
        decoder = self.network.lm_head.decoder
        decoder.weight = torch.nn.Parameter(decoder.weight.float())
        self.network.lm_head.float()
        self._device = device.target
        self.memo: Memo[tuple[str, tuple[Span, ...]], list[list[str]]] = Memo()
        self._writable = torch.tensor(self.vocabulary.writable, device=self._device)

    def alternatives(
        self, text: str, spans: Sequence[Span], checkpoint: Checkpoint = unwatched
    ) -> list[list[str]]:
        """The likeliest words for each span; none where a span is not one token."""
        (found,) = self.memo.ask([(text, tuple(spans))], self._alternatives, 1, checkpoint)
        return found

    def _alternatives(
        self, questions: Sequence[tuple[str, tuple[Span, ...]]]
    ) -> list[list[list[str]]]:
        ((text, spans),) = questions
        tokens, places = self.vocabulary.encode(text)
        ends = {
            p.end: at
            for at, p in enumerate(places)
            if Span(p.end - len(p.of(text).strip()), p.end) in spans
        }
        if not ends or len(tokens) > _LONGEST_PASSAGE:
            return [[[] for _ in spans]]
        # With the passage in sight, one pass can mask every word of interest.
        logits = self.logits(tokens, [list(ends.values())])
        ranked = np.argsort(-logits)[:, :_ALTERNATIVES]
        pieces, writable = self.vocabulary.pieces, self.vocabulary.writable
        words = {
            end: [pieces[writable[c]].strip() for c in row]
            for end, row in zip(ends, ranked, strict=True)
        }
        return [[words.get(span.end, []) for span in spans]]

    def pair(self, tokens: Sequence[int], masked: Sequence[int]) -> list[int]:
        copy = [self._mask if at in masked else token for at, token in enumerate(tokens)]
        return [self._start, *tokens, self._end, self._end, *copy, self._end]

    @torch.inference_mode()
    def logits(self, tokens: Sequence[int], groups: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """[positions, writable tokens], in one batch. The positions of a group, which are in
        rising order, are masked together.
        """
        inputs = torch.tensor([self.pair(tokens, group) for group in groups])
        # Found on the host, which would otherwise wait for the GPU in the middle of the pass.
        rows, places = (inputs == self._mask).nonzero().to(self._device).T
        states = self.network.roberta(inputs.to(self._device)).last_hidden_state
        logits = self.network.lm_head(states[rows, places].float())
        return np.asarray(logits[:, self._writable].cpu())
