"""A causal language model whose key-value cache survives from one call to the next."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor

from ownhand.errors import ModelError
from ownhand.jobs import Job
from ownhand.models.device import Device

_TOKENS_BETWEEN_PAUSES = 48
_STEM = -1


class Branches:
    """Several ways to go on from one stem, read in the same pass.

    They share one row of the cache, in which each sees only the stem and itself.
    """

    def __init__(
        self, read: Callable[..., Tensor], stem: Sequence[int], cached: int, device: Device
    ) -> None:
        self._read, self._device = read, device
        self._unread = list(stem[cached:])
        self._owners = [_STEM] * len(stem)

    def extend(self, chunks: Sequence[Sequence[int]]) -> Sequence[Tensor]:
        """For each branch's new tokens, [tokens, vocabulary]: log probabilities of the next."""
        sizes = [len(chunk) for chunk in chunks]
        tokens = [*self._unread, *(token for chunk in chunks for token in chunk)]
        self._unread = []
        self._owners += [branch for branch, size in enumerate(sizes) for _ in range(size)]
        owners = torch.tensor(self._owners, device=self._device.target)
        is_related = (owners == _STEM) | (owners == owners[-len(tokens) :, None])
        can_see = is_related.tril(len(owners) - len(tokens))  # [new tokens, all tokens]
        positions = can_see.sum(1)[None] - 1
        logits = self._read(
            tokens, sum(sizes), attention_mask=can_see[None, None], position_ids=positions
        )
        return list(logits.log_softmax(1).split(sizes))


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
        self._device = device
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
            logits = self._read(self._cache, chunk, 1)
            self._cached += chunk
            is_done = len(self._cached) == len(tokens)
            yield len(self._cached) / len(tokens)
            if is_done:
                return logits[0].softmax(0)

    def fork(self, stem: Sequence[int]) -> Branches:
        """On a copy of the cache, so that other jobs may go on using it."""
        shared, cache = self._shared(stem), deepcopy(self._cache)
        _crop(cache, shared)
        return Branches(partial(self._read, cache), stem, shared, self._device)

    def log_likelihoods(self, stem: Sequence[int], endings: Sequence[Sequence[int]]) -> list[float]:
        """Of each ending, after `stem`. None of them may be empty."""
        parts = self.fork(stem[:-1]).extend([[stem[-1], *ending[:-1]] for ending in endings])
        pairs = zip(parts, endings, strict=True)
        return [float(part[range(len(ending)), list(ending)].sum()) for part, ending in pairs]

    def new_cache(self) -> Any:
        """For a reader that must not disturb the cache of the suggestions."""
        return type(self._cache)()

    def read_tree(
        self, cache: Any, kept: int, tokens: Sequence[int], parents: Sequence[int]
    ) -> Tensor:
        """[tokens, vocabulary]: log probabilities of what follows each token on its own path.

        `cache` is cut to `kept` tokens first. A parent is an index in `tokens`, or -1 for the end
        of the cache; it comes before its children.
        """
        _crop(cache, kept)
        can_see = torch.zeros(len(tokens), kept + len(tokens), dtype=torch.bool)
        can_see[:, :kept] = True
        for row, parent in enumerate(parents):
            if parent >= 0:
                can_see[row] = can_see[parent]
            can_see[row, kept + row] = True
        can_see = can_see.to(self._device.target)
        options = {"attention_mask": can_see[None, None], "position_ids": can_see.sum(1)[None] - 1}
        return self._read(cache, tokens, len(tokens), **options).log_softmax(1)

    def _read(self, cache: Any, tokens: Sequence[int], last: int, **options: Tensor) -> Tensor:
        """[last, vocabulary], on the CPU: the logits that follow each of the last tokens."""
        with torch.inference_mode():
            inputs = torch.tensor([tokens], device=self._device.target)
            output = self._model(
                inputs, logits_to_keep=last, **{self._cache_name: cache}, **options
            )
        logits: Tensor = output.logits[0].float().cpu()
        return logits

    def _rewind(self, tokens: Sequence[int]) -> int:
        """Keep the part of the cache that `tokens` begins with, short of its last token."""
        shared = self._shared(tokens[:-1])
        _crop(self._cache, shared)
        del self._cached[shared:]
        return shared

    def _shared(self, tokens: Sequence[int]) -> int:
        shared, limit = 0, min(len(self._cached), len(tokens))
        while shared < limit and self._cached[shared] == tokens[shared]:
            shared += 1
        return shared


def _crop(cache: Any, length: int) -> None:
    # By the cache's own length, so that a pass that failed half-way leaves nothing behind.
    for layer in cache.layers:
        if surplus := layer.get_seq_length() - length:
            layer.crop(-surplus)
