"""Suggesting and rewording, beside plain transformers."""

import time
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import torch
import transformers

from benchmarks.gpu.random_models import demo_writers
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.device import Device
from ownhand.models.generation import generate
from ownhand.models.language_model import LanguageModel
from ownhand.models.t5 import END

_CONTEXT, _STEPS, _REPEATS = 512, 64, 3
_PIECES, _CANDIDATES, _TOKENS = 8, 4, 32


def report(engine: Engine) -> None:
    _decoding(engine.models.language, _plain("suggest", engine.device))
    _rewording(engine)


def _plain(name: str, device: Device) -> Any:
    plain: Any = transformers.AutoModelForCausalLM.from_pretrained(require(lookup(name)))
    return plain.to(device.target, device.dtype)


def _decoding(model: LanguageModel, plain: Any) -> None:
    context = model.encode("\n\n".join(chain(*demo_writers())))[:_CONTEXT]

    def ours(steps: int) -> None:
        twin, tokens = model.twin(), [*context]
        for _ in range(steps):
            tokens.append(int(twin.next_probabilities(tokens).argmax()))

    def theirs(steps: int) -> None:
        inputs = torch.tensor([context], device=plain.device)
        plain.generate(inputs, min_new_tokens=steps, max_new_tokens=steps, do_sample=False).cpu()

    def a_token(work: Callable[[int], None]) -> float:
        return 1000 * (_seconds(partial(work, _STEPS + 1)) - _seconds(partial(work, 1))) / _STEPS

    mine, other = a_token(ours), a_token(theirs)
    print(f"A token after {len(context)}: {mine:.2f} ms")
    print(f"  plain transformers: {other:.2f} ms, {other / mine:.1f} times as long")


def _rewording(engine: Engine) -> None:
    """Neither side may stop, so each writes as many tokens. Only ours has an adapter to apply."""
    writer, samples = engine.models.writer, [*chain(*demo_writers())][:_PIECES]
    pieces = [writer.tokenizer.encode(" ".join([own] * 3)).ids[:_TOKENS] for own in samples]
    plain = transformers.T5ForConditionalGeneration.from_pretrained(
        require(lookup("writer")), dtype=engine.device.batch_dtype
    ).to(engine.device.target)

    def sample(_: object, scores: torch.Tensor) -> list[int]:
        scores[:, END] = -torch.inf
        return torch.multinomial(scores.softmax(1), 1)[:, 0].tolist()

    def ours() -> None:
        generate(writer, writer.adapter("rewriter"), pieces, _CANDIDATES, _TOKENS, sample)

    def theirs() -> None:
        plain.generate(
            torch.tensor(pieces, device=plain.device),
            min_new_tokens=_TOKENS,
            max_new_tokens=_TOKENS,
            do_sample=True,
            num_return_sequences=_CANDIDATES,
        ).cpu()

    mine, other = _seconds(ours), _seconds(theirs)
    rate = len(pieces) * _CANDIDATES * _TOKENS / mine
    print(f"{len(pieces)} pieces x {_CANDIDATES}: {mine:.2f} s, {rate:.0f} tokens a second")
    print(f"  plain transformers: {other:.2f} s, {other / mine:.1f} times as long")


def _seconds(work: Callable[[], object]) -> float:
    """The first run warms up. Each ends with a result on the host, so none is still running."""
    times = []
    for _ in range(_REPEATS + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))
