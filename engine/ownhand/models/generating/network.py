"""A transformers language model with our attention, and on the CPU our 8-bit layers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ownhand.errors import ModelError
from ownhand.models.causal.graph import head_size, shared_heads
from ownhand.models.device import Device
from ownhand.models.generating.attention import Step, attend
from ownhand.models.generating.int8 import Int8Linear
from ownhand.models.generating.weights import Weights, release_heap
from ownhand.models.loading import loading
from ownhand.progress import Checkpoint, unwatched

_ATTENTION = "shared_prompt"
_LAYER_TYPES = {"full_attention", "sliding_attention"}
_MOST_THREADS = 8


class Network:
    def __init__(self, folder: Path, device: Device, checkpoint: Checkpoint = unwatched) -> None:
        self._target = device.target
        self._dtype = _precision(device)
        self._model = _empty_model(folder)
        config = self._model.config.to_dict()
        self._shape = config["num_hidden_layers"], shared_heads(config), head_size(config)
        self._fill(folder, device.is_cpu, checkpoint)

    @property
    def bytes_for_each_token(self) -> int:
        layers, heads, size = self._shape
        return int(2 * layers * heads * size * self._dtype.itemsize)

    def new_rows(self, count: int, room: int) -> Tensor:
        """Keys and values, as `Step.rows`."""
        layers, heads, size = self._shape
        shape = (layers, 2, count, heads, room, size)
        return torch.zeros(shape, dtype=self._dtype, device=self._target)

    @torch.inference_mode()
    def read(
        self,
        prompt: Tensor,
        rows: Tensor,
        tokens: Sequence[Sequence[int]],
        lengths: Sequence[int],
        last: int = 1,
    ) -> Tensor:
        """Add `tokens` to `rows`, which hold `lengths` so far. Gives [rows, last, vocabulary]."""
        ids = torch.tensor(tokens, device=self._target)
        offsets = torch.arange(ids.shape[1], device=self._target)
        places = torch.tensor(lengths, device=self._target)[:, None] + offsets
        logits: Tensor = self._model(
            input_ids=ids,
            position_ids=places + prompt.shape[3],
            use_cache=False,
            logits_to_keep=last,
            step=Step(prompt, rows, places, max(lengths) + ids.shape[1]),
        ).logits
        return logits.float()

    def _fill(self, folder: Path, is_cpu: bool, checkpoint: Checkpoint) -> None:
        """A layer at a time, so that the weights are never all in memory at their full width."""
        weights, model = Weights(folder), self._model
        threads = min(torch.get_num_threads(), _MOST_THREADS)
        pool = ThreadPoolExecutor(threads)
        # Tied weights are stored once, under the first of their names.
        names = {id(value): name for name, value in model.named_parameters()}
        modules = [(path, module) for path, module in model.named_modules()]
        stored = [
            {k: names[id(v)] for k, v in m.named_parameters(recurse=False)} for _, m in modules
        ]
        placed: dict[str, torch.nn.Parameter] = {}
        for done, ((path, module), own) in enumerate(zip(modules, stored, strict=True)):
            checkpoint(done / len(modules))
            if is_cpu and isinstance(module, torch.nn.Linear):
                bias = weights.read(own["bias"]) if "bias" in own else None
                layer = Int8Linear(weights.quantized(own["weight"]), bias, pool, threads)
                model.set_submodule(path, layer)
                release_heap()
                continue
            for key, name in own.items():
                if name not in placed:
                    value = weights.read(name)
                    # The CPU only looks rows up in the embedding, so that stays as it was stored.
                    is_narrow = is_cpu and isinstance(module, torch.nn.Embedding)
                    value = value.to(
                        self._target, value.dtype if is_narrow else self._dtype, copy=True
                    )
                    placed[name] = torch.nn.Parameter(value, requires_grad=False)
                setattr(module, key, placed[name])
        if is_cpu:
            model.get_input_embeddings().register_forward_hook(_widen)
        model.to(self._target).eval()


def _widen(module: torch.nn.Module, inputs: Any, embedded: Tensor) -> Tensor:
    return embedded.float()


def _empty_model(folder: Path) -> Any:
    """Its weights are reserved and never touched, which takes no memory."""
    import transformers
    from transformers.initialization import no_init_weights

    transformers.AttentionInterface.register(_ATTENTION, attend)
    with loading(folder), no_init_weights():
        config = transformers.AutoConfig.from_pretrained(folder, local_files_only=True)
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
    kinds = set(getattr(config, "layer_types", None) or ())
    if not model.is_backend_compatible() or kinds - _LAYER_TYPES:
        raise ModelError(
            f"A {config.model_type} model cannot be the rewriter, which needs ordinary attention "
            "in every layer, as in Llama, Qwen, Mistral, Gemma or Phi."
        )
    model.tie_weights()
    model.set_attn_implementation(_ATTENTION)
    return model


def _precision(device: Device) -> torch.dtype:
    """bfloat16 where a GPU has it, since some models overflow in float16."""
    has_bfloat16 = not device.is_cpu and device.batch_dtype == torch.bfloat16
    return torch.bfloat16 if has_bfloat16 else device.dtype
