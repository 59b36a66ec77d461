"""Decoding beside CTranslate2 in 8 bits, and what 8 bits cost."""

import json
import math
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.ending_scores import log_likelihood
from benchmarks.suggesting.writers import Writer
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.language_model import LanguageModel

_STEPS, _REPEATS, _CONTEXTS = 24, 3, (128, 768)
_SCORED_TOKENS = 192


def report(writers: Sequence[Writer]) -> None:
    engine, folder = Engine("cpu"), require(lookup("suggest"))
    model, theirs = engine.models.language, _ctranslate(folder)
    names = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    spelled = {token: name for name, token in names.items()}
    texts = [[model.start, *model.encode("\n\n".join(w.profile))] for w in writers]
    for size in _CONTEXTS:
        context = max(texts, key=len)[:size]
        prompt = [spelled[token] for token in context]
        times = [(_ours(model, context), _theirs(theirs, prompt)) for _ in range(_REPEATS)]
        ours, baseline = np.median(times, axis=0) * 1000
        print(f"a token after {size}: {ours:.1f} ms, {ours / baseline:.2f} times {baseline:.1f} ms")
    exact = LanguageModel(folder, engine.device, dtype=torch.float32)
    texts = [text[:_SCORED_TOKENS] for text in texts]
    count = sum(len(text) - 1 for text in texts)
    full, small = (
        sum(log_likelihood(own, text[:1], text[1:]) for text in texts) for own in (exact, model)
    )
    scored = theirs.score_batch([[spelled[token] for token in text] for text in texts])
    for name, logs in (("ours", small), ("CTranslate2", sum(sum(s.log_probs) for s in scored))):
        print(f"perplexity over fp32, {name}: {math.exp((full - logs) / count) - 1:+.1%}")


def _ours(model: LanguageModel, context: Sequence[int]) -> float:
    model.read_repeatably(tokens := [*context])
    start = time.perf_counter()
    for _ in range(_STEPS + 1):
        tokens.append(int(model.next_probabilities(tokens).argmax()))
    return (time.perf_counter() - start) / _STEPS


def _theirs(generator: Any, prompt: Sequence[str]) -> float:
    stamps: list[float] = []
    generator.generate_batch(
        [prompt],
        include_prompt_in_result=False,
        min_length=_STEPS + 1,
        max_length=_STEPS + 1,
        callback=lambda _: stamps.append(time.perf_counter()),
    )
    return float(np.diff(stamps).mean())


def _ctranslate(folder: Path) -> Any:
    import ctranslate2

    with tempfile.TemporaryDirectory() as converted:
        converter = ctranslate2.converters.TransformersConverter(str(folder))
        converter.convert(converted, quantization="int8", force=True)
        return ctranslate2.Generator(
            converted, compute_type="int8", intra_threads=torch.get_num_threads()
        )
