"""Meaning and fluency, judged by models that steer nothing."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch

from benchmarks.protocol import Posts
from ownhand.models.device import choose_device

_SIMILARITY = "sentence-transformers/all-mpnet-base-v2"
_ENTAILMENT = "facebook/bart-large-mnli"
_FLUENCY = "openai-community/gpt2"
_STRAIGHT = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."})

Pairs = Sequence[tuple[str, str]]


def paired(before: Sequence[Posts], after: Sequence[Posts]) -> Pairs:
    return [pair for sides in zip(before, after, strict=True) for pair in zip(*sides, strict=True)]


def similarities(pairs: Pairs) -> Any:
    return np.array([1.0 if old == new else embedded(old) @ embedded(new) for old, new in pairs])


@cache
def embedded(text: str) -> Any:
    return _encoder().encode(text, normalize_embeddings=True, show_progress_bar=False)


def perplexity_ratio(pairs: Pairs) -> float:
    """With plain apostrophes on both sides: a curly one is three tokens, two of them certain."""
    before, after = (
        np.sum([_surprisal(text.translate(_STRAIGHT)) for text in side], axis=0)
        for side in zip(*pairs, strict=True)
    )
    return math.exp(after[0] / after[1] - before[0] / before[1])


def entails(premise: str, hypothesis: str) -> bool:
    tokenizer, model = _loaded(_ENTAILMENT, "AutoModelForSequenceClassification")
    logits = model(**tokenizer(premise, hypothesis, return_tensors="pt").to(model.device)).logits
    return bool(model.config.id2label[int(logits.argmax())] == "entailment")


@cache
@torch.inference_mode()
def _surprisal(text: str) -> tuple[float, int]:
    """In nats, and the number of tokens."""
    tokenizer, model = _loaded(_FLUENCY, "AutoModelForCausalLM")
    tokens = torch.tensor([[tokenizer.bos_token_id, *tokenizer.encode(text)]], device=model.device)
    count = tokens.shape[1] - 1
    return float(model(tokens, labels=tokens).loss) * count, count


@cache
def _loaded(name: str, architecture: str) -> tuple[Any, Any]:
    import transformers

    transformers.logging.disable_progress_bar()
    model = getattr(transformers, architecture).from_pretrained(name, use_safetensors=True)
    return transformers.AutoTokenizer.from_pretrained(name), _placed(model)


@cache
def _encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    return _placed(SentenceTransformer(_SIMILARITY, trust_remote_code=False))


def _placed(model: Any) -> Any:
    device = choose_device()
    return model.to(device.target, device.dtype).eval()
