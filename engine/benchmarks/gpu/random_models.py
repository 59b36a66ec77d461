"""A folder of models with random weights, in the shapes of the real ones."""

import gzip
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

from ownhand.models.device import Device
from ownhand.models.memo import Memo
from ownhand.models.parser import Parser, Rows
from ownhand.text.document import WORD
from ownhand_resources import ROOT

_VOCABULARY = 49152
_SPECIAL = ["<pad>", "<s>", "</s>", "<mask>", "<extra_id_0>", "<extra_id_1>"]
_ENCODER = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads")
_LLAMA = (*_ENCODER, "num_key_value_heads")
_T5 = ("d_model", "d_ff", "num_layers", "num_heads", "d_kv")
_ROBERTA = {"max_position_embeddings": 514, "type_vocab_size": 1}
_KINDS: Mapping[str, tuple[str, tuple[str, ...], Mapping[str, Any]]] = {
    "suggest": ("LlamaForCausalLM", _LLAMA, {"tie_word_embeddings": True}),
    "entailment": (
        "RobertaForSequenceClassification",
        _ENCODER,
        {**_ROBERTA, "id2label": {0: "other", 1: "entailment"}},
    ),
    "similarity": ("BertModel", _ENCODER, {}),
    "masked": ("RobertaForMaskedLM", _ENCODER, _ROBERTA),
    "infill": ("T5ForConditionalGeneration", _T5, {"decoder_start_token_id": 0}),
    "paraphrase": ("T5ForConditionalGeneration", _T5, {"decoder_start_token_id": 0}),
}
_ENCODERS = {
    "entailment": (768, 3072, 6, 12),
    "similarity": (384, 1536, 6, 12),
    "masked": (768, 3072, 12, 12),
}
SIZES: Mapping[str, Mapping[str, tuple[int, ...]]] = {
    "tiny": {
        **dict.fromkeys(_ENCODERS, (64, 128, 2, 2)),
        **dict.fromkeys(("infill", "paraphrase"), (64, 128, 2, 2, 32)),
        "suggest": (256, 512, 2, 4, 2),
    },
    # SmolLM2-135M, and T5 small for the paper's sampler.
    "small": {**_ENCODERS, "suggest": (576, 1536, 30, 9, 3), "infill": (512, 2048, 6, 8, 64)},
    # SmolLM2-1.7B, and the paper's own T5-3B.
    "large": {
        **_ENCODERS,
        "suggest": (2048, 8192, 24, 32, 32),
        "infill": (1024, 16384, 24, 32, 128),
    },
}


class NoGrammar(Parser):
    """Stands in for spaCy, and takes every word for a verb, so that the search has proposals."""

    def __init__(self) -> None:
        self.memo = Memo()

    def _parses(self, pieces: Iterable[str]) -> Iterator[Rows]:
        for piece in pieces:
            words = enumerate(WORD.finditer(piece))
            yield tuple((word.start(), word[0], "VB", "dep", at) for at, word in words)


def demo_writers() -> list[list[str]]:
    writers = tomllib.loads((ROOT / "demo.toml").read_text(encoding="utf-8"))["writers"]
    return [writer["samples"] for writer in writers.values()]


def install(folder: Path, size: str, device: Device) -> None:
    """They are drawn on `device`, where that is quick."""
    tokenizer = ByteLevelBPETokenizer()
    listed = gzip.decompress((ROOT / "privacy" / "words.tsv.gz").read_bytes()).decode()
    texts = [" " + " ".join(filter(str.isalpha, listed.split())), *chain(*demo_writers())]
    tokenizer.train_from_iterator(texts, _VOCABULARY, 1, False, _SPECIAL)
    transformers.logging.disable_progress_bar()
    torch.manual_seed(0)
    for name, numbers in SIZES[size].items():
        architecture, keys, rest = _KINDS[name]
        kind = getattr(transformers, architecture)
        shape = dict(zip(keys, numbers, strict=True))
        marks = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
        with device.target:
            network = kind(kind.config_class(**shape, **rest, **marks, vocab_size=_VOCABULARY))
        if name == "entailment":
            network.classifier.out_proj.bias.data[1] = 4  # Or the guard would refuse every word.
        network.to(torch.bfloat16).save_pretrained(folder / name)
        tokenizer.save(str(folder / name / "tokenizer.json"))
