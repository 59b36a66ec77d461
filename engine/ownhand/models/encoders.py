"""The encoder that judges whether one text entails another."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from ownhand.models.device import Device
from ownhand.models.generating.int8 import Int8Linear, quantized
from ownhand.models.generating.weights import release_heap
from ownhand.models.loading import load_for_batches, loading
from ownhand.models.memo import Memo
from ownhand.progress import Checkpoint, unwatched

Pair = tuple[str, str]
_MOST_TOKENS = 500
_PAIRS_A_STEP = 8
_MOST_THREADS = 4


class Encoder:
    def __init__(
        self, architecture: str, folder: Path, device: Device, attention: str = "sdpa"
    ) -> None:
        with loading(folder):
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._network = load_for_batches(architecture, folder, device, attention)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        # A special token's name in a text stays text.
        self._tokenizer.encode_special_tokens = True
        self._device = device.target

    @torch.inference_mode()
    def run(self, inputs: Sequence[str] | Sequence[Pair]) -> tuple[Any, torch.Tensor]:
        """The network's output, and the mask of the real tokens."""
        encodings = self._tokenizer.encode_batch(list(inputs))
        rows = {
            "input_ids": [encoding.ids for encoding in encodings],
            "attention_mask": [encoding.attention_mask for encoding in encodings],
        }
        if getattr(self._network.config, "type_vocab_size", 0) > 1:
            rows["token_type_ids"] = [encoding.type_ids for encoding in encodings]
        batch = {
            name: pad_sequence([*map(torch.tensor, part)], batch_first=True).to(self._device)
            for name, part in rows.items()
        }
        return self._network(**batch), batch["attention_mask"]


class EntailmentModel(Encoder):
    def __init__(self, folder: Path, device: Device) -> None:
        # DeBERTa has no fused attention.
        super().__init__("AutoModelForSequenceClassification", folder, device, "eager")
        with loading(folder):
            labels = {name.lower(): row for row, name in self._network.config.id2label.items()}
            self._entails = int(labels["entailment"])
        self.memo: Memo[Pair, float] = Memo(device.batch_scale)
        if device.is_cpu and self._network.config.model_type == "deberta-v2":
            _speed_up(self._network.float().deberta.encoder)

    def log_odds(self, pairs: Sequence[Pair], checkpoint: Checkpoint = unwatched) -> list[float]:
        """That the first text of each pair entails the second.

        Probabilities crowd near 1, and there the odds still tell a paraphrase from a near miss.
        """
        by_length = sorted(pairs, key=lambda pair: len(pair[0]) + len(pair[1]))
        answers = self.memo.ask(by_length, self._log_odds, _PAIRS_A_STEP, checkpoint)
        found = dict(zip(by_length, answers, strict=True))
        return [found[pair] for pair in pairs]

    def _log_odds(self, pairs: Sequence[Pair]) -> list[float]:
        logits = self.run(pairs)[0].logits.float()
        others = [row for row in range(logits.shape[1]) if row != self._entails]
        return list((logits[:, self._entails] - logits[:, others].logsumexp(1)).tolist())


def _speed_up(layers: Any) -> None:
    """Twice as fast, and the log odds of a paraphrase typically move by under 0.01."""
    pool = ThreadPoolExecutor(threads := min(torch.get_num_threads(), _MOST_THREADS))
    for name, layer in list(layers.named_modules()):
        if isinstance(layer, torch.nn.Linear):
            narrow = Int8Linear(quantized(layer.weight.data), layer.bias.data, pool, threads)
            is_positional = name.endswith(("query_proj", "key_proj"))
            layers.set_submodule(name, _PositionsOnce(narrow) if is_positional else narrow)
    release_heap()


class _PositionsOnce(torch.nn.Module):
    """DeBERTa projects its table of relative positions in every pass, which costs a pair's time."""

    def __init__(self, projection: torch.nn.Module) -> None:
        super().__init__()
        self._projection = projection
        self._positions: torch.Tensor | None = None

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        # Only that table is longer than any text.
        if inputs.shape[1] <= _MOST_TOKENS:
            projected: torch.Tensor = self._projection(inputs)
            return projected
        if self._positions is None:
            self._positions = self._projection(inputs)
        return self._positions
