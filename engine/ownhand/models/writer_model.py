"""T5 as a proposer: the likeliest few answers to each prompt."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from ownhand.models.device import Device
from ownhand.models.loading import load_for_batches, loading
from ownhand.models.memo import Memo
from ownhand.progress import Checkpoint, part, unwatched

GAP = "<extra_id_0>"
_NEXT_GAP = "<extra_id_1>"
_BEAMS = 4


class WriterModel:
    def __init__(self, folder: Path, device: Device) -> None:
        with loading(folder):
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._network = load_for_batches("T5ForConditionalGeneration", folder, device, "eager")
            self._ends = [self._tokenizer.token_to_id(name) for name in ("</s>", _NEXT_GAP)]
        self._tokenizer.no_padding()
        self._device = device.target
        self.memo: Memo[str, list[str]] = Memo(device.batch_scale)

    def answers(
        self,
        prompts: Sequence[str],
        most_tokens: int,
        batch: int,
        checkpoint: Checkpoint = unwatched,
    ) -> list[list[str]]:
        """A prompt with a `GAP` is answered with what fills it. Unfinished answers are left out."""

        answer = partial(self.write, most_tokens=most_tokens, pause=lambda: checkpoint(0.0))
        return self.memo.ask(prompts, answer, batch, part(checkpoint, 0.0, 0.0))

    @torch.inference_mode()
    def write(
        self,
        prompts: Sequence[str],
        most_tokens: int,
        is_sampled: bool = False,
        pause: Callable[[], object] = lambda: None,
    ) -> list[list[str]]:
        """By beam search, or one sample each. `pause` is called at each token."""

        def unchanged(_: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            pause()
            return scores

        rows = [torch.tensor(coded.ids) for coded in self._tokenizer.encode_batch(list(prompts))]
        inputs = pad_sequence(rows, batch_first=True).to(self._device)
        each = 1 if is_sampled else _BEAMS
        written = self._network.generate(
            inputs,
            attention_mask=inputs != 0,
            max_new_tokens=most_tokens,
            do_sample=is_sampled,
            num_beams=each,
            num_return_sequences=each,
            eos_token_id=self._ends,
            logits_processor=[unchanged],
        ).tolist()
        return [
            [self._text(row) for row in written[first : first + each] if {*row} & {*self._ends}]
            for first in range(0, len(written), each)
        ]

    def _text(self, row: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(row), skip_special_tokens=True)).strip()
