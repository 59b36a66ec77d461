"""Published style encoders, loaded from a folder with no code of their own."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from ownhand.errors import ModelError
from ownhand.models.device import Device
from ownhand.models.memo import Memo

Vectors = NDArray[np.float32]

_LUAR_PREFIX = "transformer."
_LUAR_TOKENS = 64
_HEAD_WIDTH = 64


class StyleModel:
    """Each passage is embedded alone, and remembered."""

    def __init__(self) -> None:
        self._memo: Memo[str, Vectors] = Memo()

    def passages(self, texts: Sequence[str]) -> Vectors:
        """[texts, width], each of length one."""
        return np.array(self._memo.ask(texts, self._embed, batch=4), np.float32)

    def _embed(self, texts: Sequence[str]) -> list[Vectors]:
        raise NotImplementedError


class SentenceStyleModel(StyleModel):
    def __init__(self, folder: Path, device: Device) -> None:
        from sentence_transformers import SentenceTransformer
        from transformers import logging

        logging.disable_progress_bar()
        super().__init__()
        modules = json.loads((folder / "modules.json").read_text(encoding="utf-8"))
        # That library imports whatever class the file names.
        if not all(module["type"].startswith("sentence_transformers.") for module in modules):
            raise ModelError(
                f"The model in {folder} needs code of its own, which Ownhand never runs."
            )
        self._network = device.place(
            SentenceTransformer(
                str(folder),
                # Or it would first load onto any GPU that it finds.
                device=str(device.target),
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs={"use_safetensors": True, "use_kernels": False},
            )
        )

    def _embed(self, texts: Sequence[str]) -> list[Vectors]:
        vectors = self._network.encode(
            list(texts), normalize_embeddings=True, show_progress_bar=False
        )
        return list(np.asarray(vectors, np.float32))


class Luar(StyleModel):
    """Rivera-Soto et al., 2021. Its sizes are read from the weights, not from its own code."""

    def __init__(self, folder: Path, device: Device) -> None:
        from transformers import RobertaConfig, RobertaModel

        super().__init__()
        weights = load_file(folder / "model.safetensors")
        inner = {
            name.removeprefix(_LUAR_PREFIX): tensor
            for name, tensor in weights.items()
            if name.startswith(_LUAR_PREFIX) and "pooler" not in name and "_ids" not in name
        }
        words, width = inner["embeddings.word_embeddings.weight"].shape
        config = RobertaConfig.from_dict(
            {
                "vocab_size": words,
                "hidden_size": width,
                "num_hidden_layers": sum(n.endswith("intermediate.dense.bias") for n in inner),
                "num_attention_heads": max(width // _HEAD_WIDTH, 1),
                "intermediate_size": len(inner["encoder.layer.0.intermediate.dense.bias"]),
                "max_position_embeddings": len(inner["embeddings.position_embeddings.weight"]),
                "type_vocab_size": len(inner["embeddings.token_type_embeddings.weight"]),
                "layer_norm_eps": 1e-5,
            }
        )
        network = RobertaModel(config, add_pooling_layer=False)
        network.load_state_dict(inner)
        self._network, self._device = device.place(network), device.target
        self._projection, self._offset = (
            weights[f"linear.{p}"].float().numpy() for p in ("weight", "bias")
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LUAR_TOKENS)

    @torch.inference_mode()
    def _embed(self, texts: Sequence[str]) -> list[Vectors]:
        rows = [torch.tensor(coded.ids) for coded in self._tokenizer.encode_batch(list(texts))]
        inputs = pad_sequence(rows, batch_first=True, padding_value=1).to(self._device)
        mask = (inputs != 1)[..., None]
        states = self._network(inputs, attention_mask=mask[..., 0]).last_hidden_state.float()
        means = ((states * mask).sum(1) / mask.sum(1)).cpu().numpy()
        # In an episode of one passage, LUAR's attention and its maximum change nothing.
        return [_unit(self._projection @ mean + self._offset) for mean in means]


def load_style_model(folder: Path, device: Device) -> StyleModel:
    kind = SentenceStyleModel if (folder / "modules.json").is_file() else Luar
    try:
        return kind(folder, device)
    except ModelError:
        raise
    # The tokenizers library raises nothing narrower.
    except Exception as error:
        raise ModelError(
            f"{folder} holds neither LUAR nor a sentence-transformers model with .safetensors "
            "weights. If it is installed, `ownhand models remove-style` takes it out."
        ) from error


def _unit(vector: Vectors) -> Vectors:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)
