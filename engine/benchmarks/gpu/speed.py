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
from ownhand.models.generator import Generator, Request
from ownhand.models.language_model import LanguageModel
from ownhand.revise.proposers.prompts import plain_prompt

_CONTEXT, _STEPS, _REPEATS = 512, 64, 5
_PIECES, _CANDIDATES, _ANSWER_TOKENS, _TEMPERATURE = 8, 4, 32, 0.6


def report(engine: Engine) -> None:
    _decoding(engine.models.language, _plain("suggest", engine.device))
    _rewording(engine.device)


def _plain(name: str, device: Device) -> Any:
    return device.place(transformers.AutoModelForCausalLM.from_pretrained(require(lookup(name))))


def _decoding(model: LanguageModel, plain: Any) -> None:
    context = model.encode("\n\n".join(chain(*demo_writers())))[:_CONTEXT]

    def ours(steps: int) -> None:
        branches, token = model.branch(context[:-1]), context[-1]
        for _ in range(steps):
            token = int(branches.extend([[token]])[0].argmax())

    def theirs(steps: int) -> None:
        inputs = torch.tensor([context], device=plain.device)
        plain.generate(inputs, min_new_tokens=steps, max_new_tokens=steps, do_sample=False).cpu()

    def a_token(work: Callable[[int], None]) -> float:
        return 1000 * (_seconds(partial(work, _STEPS + 1)) - _seconds(partial(work, 1))) / _STEPS

    mine, other = a_token(ours), a_token(theirs)
    print(f"A token after {len(context)}: {mine:.2f} ms")
    print(f"  plain transformers: {other:.2f} ms, {other / mine:.1f} times as long")


def _rewording(device: Device) -> None:
    """Random weights hardly ever stop, so each side writes the same number of tokens."""
    folder, prompt = require(lookup("rewriter")), plain_prompt()
    pieces = [" ".join(sample.split()[:25]) for sample in chain(*demo_writers())][:_PIECES]
    generator, plain = Generator(folder, device), _plain("rewriter", device)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, padding_side="left")
    lead = "\n".join([prompt.instruction, *chain(*prompt.examples)])

    def ours() -> None:
        generator._requests.clear()  # The prompt stays cached, as it does between two posts.
        requests = [Request(p, _CANDIDATES, _TEMPERATURE, _ANSWER_TOKENS) for p in pieces]
        generator.write(prompt, requests)

    def theirs() -> None:
        inputs = tokenizer([f"{lead}\n{p}" for p in pieces], padding=True, return_tensors="pt")
        plain.generate(
            inputs.input_ids.to(plain.device),
            attention_mask=inputs.attention_mask.to(plain.device),
            min_new_tokens=_ANSWER_TOKENS,
            max_new_tokens=_ANSWER_TOKENS,
            do_sample=True,
            temperature=_TEMPERATURE,
            num_return_sequences=_CANDIDATES,
        ).cpu()

    mine, other = _seconds(ours), _seconds(theirs)
    rate = len(pieces) * _CANDIDATES * _ANSWER_TOKENS / mine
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
