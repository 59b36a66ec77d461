"""Meaning and fluency, judged by models and checks that steer nothing."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
import regex
import torch

from benchmarks.protocol import Posts
from ownhand.models.device import choose_device
from ownhand.text.protected import protected_regions
from ownhand.text.sentences import sentences

_SIMILARITY = "sentence-transformers/all-mpnet-base-v2"
_ENTAILMENT = "facebook/bart-large-mnli"
_FLUENCY = "openai-community/gpt2"
_WORD = regex.compile(r"[\w'’]+")
_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}\b(?!['’])")
_NEGATION = regex.compile(
    r"(?i)n['’]t\b|\b(?:not|no|nope|nah|never|none|nobody|noone|nothing|nowhere|neither|nor|cannot"
    r"|(?:do|does|did|is|are|was|were|have|has|had|would|could|should|ca|wo)nt|idk|idc|dunno"
    r"|unsure|uncertain|unable)\b"
)
_STRAIGHT = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."})

Pairs = Sequence[tuple[str, str]]


def paired(before: Sequence[Posts], after: Sequence[Posts]) -> Pairs:
    return [pair for sides in zip(before, after, strict=True) for pair in zip(*sides, strict=True)]


def report(pairs: Pairs, most_sentences: int | None) -> None:
    found = similarities(pairs)
    print(f"  similarity {found.mean():.3f}, lowest hundredth under {np.percentile(found, 1):.3f}")
    changed = np.mean([old != new for old, new in pairs])
    print(f"  posts changed {changed:.0%}; characters changed in a post {edit_distance(pairs):.1f}")
    print(f"  posts with a number, name, negation or protected span altered: {len(altered(pairs))}")
    print(f"  perplexity {perplexity_ratio(pairs) - 1:+.1%}", flush=True)
    reworded = [pair for old, new in pairs for pair in reworded_sentences(old, new)]
    judged = Random(0).sample(reworded, min(most_sentences or len(reworded), len(reworded)))
    holding = sum(entails(old, new) and entails(new, old) for old, new in judged)
    print(f"  entail both ways: {holding} of {len(judged)} ({len(reworded)} reworded)", flush=True)


def similarities(pairs: Pairs) -> Any:
    return np.array([1.0 if old == new else embedded(old) @ embedded(new) for old, new in pairs])


@cache
def embedded(text: str) -> Any:
    return _encoder().encode(text, normalize_embeddings=True, show_progress_bar=False)


def edit_distance(pairs: Pairs) -> float:
    def changed(old: str, new: str) -> int:
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return sum(max(b - a, d - c) for kind, a, b, c, d in steps if kind != "equal")

    return float(np.mean([changed(*pair) for pair in pairs]))


def altered(pairs: Pairs) -> Pairs:
    def facts(text: str) -> object:
        protected = [span.of(text) for span in protected_regions(text)]
        numbers = regex.findall(r"\d+", text.replace("<3", ""))
        return sorted(numbers), len(_NEGATION.findall(text)), protected

    return [
        (old, new)
        for old, new in pairs
        if facts(old) != facts(new) or any(name not in new for name in _NAME.findall(old))
    ]


def perplexity_ratio(pairs: Pairs) -> float:
    """With plain apostrophes on both sides: a curly one is three tokens, two of them certain."""
    before, after = (
        np.sum([_surprisal(text.translate(_STRAIGHT)) for text in side], axis=0)
        for side in zip(*pairs, strict=True)
    )
    return math.exp(after[0] / after[1] - before[0] / before[1])


def reworded_sentences(old: str, new: str) -> list[tuple[str, str]]:
    """The least runs of sentences that correspond, where a word differs in more than its case."""

    def split(text: str) -> tuple[list[str], dict[int, int]]:
        """The words, and for each number of them that whole sentences make, where they end."""
        found, ends = list[str](), {0: 0}
        for span in sentences(text):
            found += _WORD.findall(span.of(text).translate(_STRAIGHT).lower())
            ends[len(found)] = span.end
        return found, {**ends, 0: 0}

    (before, old_ends), (after, new_ends) = split(old), split(new)
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    cuts = [(0, 0)]
    for first, second in ((a + n, b + n) for a, b, size in blocks for n in range(size + 1)):
        if (
            first in old_ends
            and second in new_ends
            and first > cuts[-1][0]
            and second > cuts[-1][1]
        ):
            cuts.append((first, second))
    cuts[max(len(cuts) - 1, 1) :] = [(len(before), len(after))]
    return [
        (old[old_ends[a] : old_ends[b]].strip(), new[new_ends[c] : new_ends[d]].strip())
        for (a, c), (b, d) in pairwise(cuts)
        if before[a:b] != after[c:d]
    ]


@cache
@torch.inference_mode()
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
    return transformers.AutoTokenizer.from_pretrained(name), choose_device().place(model)


@cache
def _encoder() -> Any:
    from sentence_transformers import SentenceTransformer

    return choose_device().place(SentenceTransformer(_SIMILARITY, trust_remote_code=False))
