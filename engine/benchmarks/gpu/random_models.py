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

from ownhand.models.catalogue import home_of, lookup
from ownhand.models.device import Device
from ownhand.models.memo import Memo
from ownhand.models.parser import Parser, Rows
from ownhand.text.document import WORD
from ownhand_resources import ROOT

_VOCABULARY = 49152
_SPECIAL = ["<pad>", "<s>", "</s>", "<mask>"]
_ENCODER = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads")
_LLAMA = (*_ENCODER, "num_key_value_heads")
_T5 = ("d_model", "d_ff", "num_layers", "num_heads", "d_kv")
_DEBERTA = {
    "relative_attention": True,
    "position_buckets": 256,
    "position_biased_input": False,
    "pos_att_type": ["p2c", "c2p"],
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
}
_FLAN = {
    "decoder_start_token_id": 0,
    "feed_forward_proj": "gated-gelu",
    "tie_word_embeddings": False,
}
_KINDS: Mapping[str, tuple[str, tuple[str, ...], Mapping[str, Any]]] = {
    "suggest": ("LlamaForCausalLM", _LLAMA, {"tie_word_embeddings": True}),
    "writer": ("T5ForConditionalGeneration", _T5, _FLAN),
    "entailment": (
        "DebertaV2ForSequenceClassification",
        (*_ENCODER, "pooler_hidden_size"),
        _DEBERTA,
    ),
    "masked": (
        "RobertaForMaskedLM",
        _ENCODER,
        {"max_position_embeddings": 514, "type_vocab_size": 1},
    ),
    "paraphrase": ("T5ForConditionalGeneration", _T5, {"decoder_start_token_id": 0}),
}
_REAL = {
    "entailment": (768, 3072, 12, 12, 768),
    "masked": (768, 3072, 12, 12),
    "writer": (1024, 2816, 24, 16, 64),
}
SIZES: Mapping[str, Mapping[str, tuple[int, ...]]] = {
    "tiny": {
        "entailment": (64, 128, 2, 2, 64),
        "masked": (64, 128, 2, 2),
        "paraphrase": (64, 128, 2, 2, 32),
        "suggest": (256, 512, 2, 4, 2),
        "writer": (64, 128, 2, 2, 32),
    },
    # With SmolLM2-135M, and with SmolLM2-1.7B.
    "small": {**_REAL, "suggest": (576, 1536, 30, 9, 3)},
    "large": {**_REAL, "suggest": (2048, 8192, 24, 32, 32)},
}


class NoGrammar(Parser):
    """Stands in for spaCy, and takes every word for a verb, so that nothing need be downloaded."""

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
    """Those that are not in `folder` yet. They are drawn on `device`, where that is quick."""
    tokenizer = ByteLevelBPETokenizer()
    listed = gzip.decompress((ROOT / "privacy" / "words.tsv.gz").read_bytes()).decode()
    texts = [" " + " ".join(filter(str.isalpha, listed.split())), *chain(*demo_writers())]
    tokenizer.train_from_iterator(texts, _VOCABULARY, 1, False, _SPECIAL)
    transformers.logging.disable_progress_bar()
    torch.manual_seed(0)
    for name, numbers in SIZES[size].items():
        if (home := folder / home_of(lookup(name)).name).exists():
            continue
        architecture, keys, rest = _KINDS[name]
        kind = getattr(transformers, architecture)
        shape = {"vocab_size": _VOCABULARY, **dict(zip(keys, numbers, strict=True))}
        marks = {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}
        with device.target:
            network = kind(kind.config_class(**shape, **rest, **marks))
        if name == "writer":
            # transformers would tie it to the embeddings, and leave it out of the file.
            network.lm_head.weight = torch.nn.Parameter(torch.randn_like(network.shared.weight) / 8)
        network.to(torch.bfloat16 if name == "suggest" else torch.float32).save_pretrained(home)
        tokenizer.save(str(home / "tokenizer.json"))
