"""Decoding and Anonymize, beside plain transformers and the paper's sampler."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from benchmarks.gpu.random_models import demo_writers
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.language_model import LanguageModel
from ownhand.models.surprisal import Surprisal, Tokens
from ownhand.revise.settings import Settings

_CONTEXT, _STEPS, _REPEATS, _WORDS = 512, 64, 5, 150
_PAPER_STEPS_A_TOKEN, _INFILL_TOKENS = 80, 4


class _PlainSurprisal(Surprisal):
    """Each variant is read whole, by transformers."""

    def __init__(self, model: LanguageModel, plain: Any, batch: int) -> None:
        super().__init__(model)
        self._plain, self._batch = plain, batch

    def _advance(self, context: Tokens) -> bool:
        return False

    def _rises(
        self, context: Tokens, passage: str, questions: Sequence[tuple[Tokens, str, str]]
    ) -> list[float]:
        texts = [passage, *(variant for _, _, variant in questions)]
        return partial(self._read_whole, context, texts)()

    @torch.inference_mode()
    def _read_whole(self, context: Tokens, texts: Sequence[str]) -> list[float]:
        rows = [torch.tensor([*context, *self._encode(text)]) for text in texts]
        totals: list[float] = []
        for first in range(0, len(rows), self._batch):
            some = pad_sequence(rows[first : first + self._batch], True).to(self._plain.device)
            logs = self._plain(some, use_cache=False).logits[:, :-1].float().log_softmax(2)
            totals += (
                (logs.gather(2, some[:, 1:, None])[..., 0] * (some[:, 1:] > 0)).sum(1).tolist()
            )
        return [totals[0] - total for total in totals[1:]]


def report(engine: Engine) -> None:
    plain = transformers.AutoModelForCausalLM.from_pretrained(require(lookup("suggest")))
    plain = engine.device.place(plain)
    _decoding(engine.models.language, plain)
    _revising(engine, plain)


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


def _revising(engine: Engine, plain: Any) -> None:
    models, writers = engine.models, demo_writers()
    posts = [" ".join(" ".join(samples).split()[:_WORDS]) for samples in writers]
    styles = [engine.style(samples) for samples in writers]

    def forget() -> None:
        for name in ("surprisal", "entailment", "similarity", "masked"):
            getattr(models, name).memo.answers.clear()
        engine.models.required_parser.memo.answers.clear()

    def anonymize() -> None:
        forget()
        for post, style in zip(posts, styles, strict=True):
            engine.revise("anonymize", [post], style, Settings("balanced", 0))

    def judge(asked: Mapping[tuple[Tokens, str], list[str]]) -> None:
        forget()
        for (context, passage), variants in asked.items():
            models.surprisal.rises(context, passage, variants)

    def measure() -> tuple[float, float]:
        """For one post: the whole job, and its questions to the language model alone."""
        whole, asked = _seconds(anonymize), defaultdict(list)
        for context, passage, variant in models.surprisal.memo.answers:
            asked[context, passage].append(variant)
        return whole / len(posts), _seconds(partial(judge, asked)) / len(posts)

    mine, fluency = measure()
    judged = len(models.surprisal.memo.answers) / len(posts)
    print(f"Anonymize {_WORDS} words: {mine:.2f} s; {judged:.0f} fluencies: {fluency:.3f} s")
    for name, batch in (("one at a time", 1), ("in batches", 256)):
        models._loaded["surprisal"] = _PlainSurprisal(models.language, plain, batch)
        other, part = measure()
        print(f"  plain transformers, {name}: {other / mine:.1f} and {part / fluency:.1f} times")
    tokens = torch.tensor([models.language.encode(posts[0])], device=plain.device)
    step = _seconds(partial(_paper_step, engine, plain, tokens, posts[0]))
    whole = step * _PAPER_STEPS_A_TOKEN * tokens.shape[1]
    print(
        f"  the paper's sampler: {1000 * step:.0f} ms a step, so {whole:.0f} s for its "
        f"{_PAPER_STEPS_A_TOKEN} steps a token, {whole / mine:.0f} times as long"
    )


@torch.inference_mode()
def _paper_step(engine: Engine, plain: Any, tokens: torch.Tensor, post: str) -> None:
    """One infill, its fluency and its similarity. The style expert's time is left out."""
    lengths = dict.fromkeys(("min_new_tokens", "max_new_tokens"), _INFILL_TOKENS)
    engine.models.infill._network.generate(tokens, **lengths).cpu()
    float(plain(tokens, labels=tokens).loss)
    engine.models.similarity._embed([post])


def _seconds(work: Callable[[], object]) -> float:
    """The first run warms up. Each ends with a result on the host, so none is still running."""
    times = []
    for _ in range(_REPEATS + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))
