"""Published style encoders, loaded from a folder with no code of their own."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from ownhand.errors import ModelError
from ownhand.models.bert import Bert
from ownhand.models.device import Device, is_out_of_memory
from ownhand.models.memo import Memo

Vectors = NDArray[np.float32]

_LUAR_TOKENS = 64
_STEPS = (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
_FAMILIES = ("bert", "roberta", "xlm-roberta")
_REMOVING = "If it is installed, `ownhand models remove-style` takes it out."


class StyleModel(Bert):
    """LUAR (Rivera-Soto et al. 2021), or a sentence-transformers model with mean pooling."""

    def __init__(self, folder: Path, device: Device) -> None:
        is_luar = not (folder / "modules.json").is_file()
        inner = folder if is_luar else _sentence_encoder(folder)
        super().__init__(inner, device, device.dtype)
        self._head = [self._tables[f"linear.{part}"] for part in ("weight", "bias") if is_luar]
        settings = inner / "sentence_bert_config.json"
        limit = _read(settings).get("max_seq_length") if settings.is_file() else None
        limit = _LUAR_TOKENS if is_luar else limit or self.most_tokens
        self.tokenizer.enable_truncation(min(limit, self.most_tokens))
        self._memo = Memo[str, Vectors](self.batch_scale)

    def passages(self, texts: Sequence[str]) -> Vectors:
        """[texts, width], each of length one. Each passage is embedded alone, and remembered."""
        return np.array(self._memo.ask(texts, self._vectors, batch=4), np.float32)

    @torch.inference_mode()
    def _vectors(self, texts: Sequence[str]) -> list[Vectors]:
        rows = [self.tokenizer.encode(text).ids for text in texts]
        means = torch.stack([own.mean(0) for own in self.encode(rows).split([*map(len, rows)])])
        # In an episode of one passage, LUAR's attention and its maximum change nothing.
        if self._head:
            means = functional.linear(means, *(part.to(means) for part in self._head))
        return list(functional.normalize(means).cpu().numpy())


def load_style_model(folder: Path, device: Device) -> StyleModel:
    try:
        return StyleModel(folder, device)
    except _Unsupported as error:
        raise ModelError(f"The model in {folder} {error}. {_REMOVING}") from error
    # The tokenizers library raises nothing narrower.
    except Exception as error:
        if is_out_of_memory(error):
            raise
        raise ModelError(
            f"{folder} holds neither LUAR nor a sentence-transformers model with .safetensors "
            f"weights and a tokenizer.json. {_REMOVING}"
        ) from error


class _Unsupported(Exception):
    pass


def _sentence_encoder(folder: Path) -> Path:
    """The folder of its first step. Other steps or sizes would run, and be silently wrong."""
    modules = _read(folder / "modules.json")
    if not all(module["type"].startswith("sentence_transformers.") for module in modules):
        raise _Unsupported("needs code of its own, which Ownhand never runs")
    if [module["type"].rpartition(".")[2] for module in modules] not in _STEPS:
        raise _Unsupported("has further steps than an encoder and its pooling")
    config, pooling = (_read(folder / module["path"] / "config.json") for module in modules[:2])
    form = config.get("hidden_act", "gelu"), config.get("position_embedding_type", "absolute")
    if config["model_type"] not in _FAMILIES or form != ("gelu", "absolute"):
        raise _Unsupported("is not built on plain BERT, RoBERTa or XLM-RoBERTa")
    modes = {value if value is not True else key for key, value in pooling.items() if "mode" in key}
    if modes - {False} not in ({"mean"}, {"pooling_mode_mean_tokens"}):
        raise _Unsupported("does not pool by the mean")
    return folder / str(modules[0]["path"])


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())
