"""A causal language model whose key-value cache survives from one call to the next."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor

from ownhand.errors import ModelError
from ownhand.jobs import Job
from ownhand.models.device import Device

_TOKENS_BETWEEN_PAUSES = 48


class LanguageModel:
    def __init__(self, folder: Path, device: Device) -> None:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            )
            model = transformers.AutoModelForCausalLM.from_pretrained(
                folder,
                local_files_only=True,
                trust_remote_code=False,
                use_safetensors=True,
                dtype=device.dtype,
            )
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise ModelError(
                f"The model in {folder} could not be loaded. Run `ownhand models remove suggest`, "
                "then download it again."
            ) from error
        self._model = device.place(model)
        self._device = device.target
        self._cache = transformers.DynamicCache()
        # transformers is renaming this argument.
        is_renamed = "cache" in inspect.signature(model.forward).parameters
        self._cache_name = "cache" if is_renamed else "past_key_values"
        self._cached: list[int] = []
        self._anchor = self.encode("a")
        self.window: int = model.config.max_position_embeddings
        self.special = list(self._tokenizer.all_special_ids)
        self.start: int = self._tokenizer.bos_token_id or self._tokenizer.eos_token_id

    def encode(self, text: str) -> list[int]:
        """A special token's name in `text` stays text."""
        return list(
            self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        )

    def decode(self, tokens: Sequence[int]) -> str:
        """As the tokens read after a word; some tokenizers drop a space that comes first."""
        text = self._tokenizer.decode([*self._anchor, *tokens], clean_up_tokenization_spaces=False)
        return str(text).lstrip().removeprefix("a")

    @cached_property
    def pieces(self) -> list[str]:
        """The text of each token."""
        return [self.decode([token]) for token in range(len(self._tokenizer))]

    def next_probabilities(self, tokens: Sequence[int]) -> Job[Tensor]:
        """[vocabulary], on the CPU. Only what differs from the last call is computed."""
        while True:
            # Checked again after each pause, in which another job may have used the cache.
            shared = self._rewind(tokens)
            chunk = tokens[shared : shared + _TOKENS_BETWEEN_PAUSES]
            with torch.inference_mode():
                inputs = torch.tensor([chunk], device=self._device)
                output = self._model(inputs, logits_to_keep=1, **{self._cache_name: self._cache})
            self._cached += chunk
            is_done = len(self._cached) == len(tokens)
            yield len(self._cached) / len(tokens)
            if is_done:
                probabilities: Tensor = output.logits[0, -1].float().softmax(0).cpu()
                return probabilities

    def _rewind(self, tokens: Sequence[int]) -> int:
        """Keep the part of the cache that `tokens` begins with, short of its last token."""
        shared = 0
        limit = min(len(self._cached), len(tokens) - 1)
        while shared < limit and self._cached[shared] == tokens[shared]:
            shared += 1
        # By the cache's own length, so that a pass that failed half-way leaves nothing behind.
        layers: Sequence[Any] = self._cache.layers
        for layer in layers:
            if surplus := layer.get_seq_length() - shared:
                layer.crop(-surplus)
        del self._cached[shared:]
        return shared
