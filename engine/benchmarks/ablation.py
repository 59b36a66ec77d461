"""Anonymize with each expert and each family of proposers left out, and a prompted baseline."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache, partial
from typing import Any

import numpy as np
import torch

from benchmarks import judges
from benchmarks.attackers import Attackers
from benchmarks.metrics import equal_error_rate
from benchmarks.protocol import Posts
from benchmarks.runs import Runs
from ownhand.models.device import choose_device
from ownhand.revise.rounds import ROUNDS
from ownhand.revise.settings import FAMILIES, Settings, Weights

_INSTRUCTED = "HuggingFaceTB/SmolLM2-360M-Instruct"
_INSTRUCTION = (
    "Rewrite this post in a different writing style. Keep its meaning, and reply with the "
    "rewritten post only.\n\n"
)
_MOST_TOKENS = 64


def report(runs: Runs, authors: int, settings: Settings) -> None:
    """At `thorough`, only the families that it adds are left out."""
    attackers, untouched = Attackers(runs.study), runs.untouched(authors)
    runs.share_answers()
    print("EER, the writers' own mean score, similarity, perplexity, characters changed, altered")
    for name, revised in _conditions(runs, authors, settings):
        scores, pairs = attackers.scores(revised)["mean"], judges.paired(untouched, revised)
        print(
            f"{name:20} {equal_error_rate(scores):.3f} {np.diagonal(scores).mean():.2f} "
            f"{judges.similarities(pairs).mean():.3f} {judges.perplexity_ratio(pairs) - 1:+.1%} "
            f"{judges.edit_distance(pairs):.1f} {len(judges.altered(pairs))}",
            flush=True,
        )


def _conditions(
    runs: Runs, authors: int, settings: Settings
) -> Iterator[tuple[str, Sequence[Posts]]]:
    yield "untouched", runs.untouched(authors)
    yield settings.effort, runs.anonymized(authors, settings)
    usual, added = (
        {name for turn in ROUNDS[effort] for name in turn.swaps}
        for effort in ("balanced", "thorough")
    )
    is_thorough = settings.effort == "thorough"
    for family in sorted(added - usual if is_thorough else {"surface", "syntax", *usual}):
        without = replace(settings, families=FAMILIES - {family})
        yield f"without {family}", runs.anonymized(authors, without, label=family)
    if is_thorough:
        return
    for expert in (field.name for field in fields(Weights)):
        without = replace(settings, weights=Weights(**{expert: 0}))
        yield f"without {expert}", runs.anonymized(authors, without, label=expert)
    yield "quick", runs.anonymized(authors, replace(settings, effort="quick"))
    yield "prompted", runs.kept("prompted", authors, partial(_prompted, runs))


@torch.inference_mode()
def _prompted(runs: Runs, author: int) -> Posts:
    tokenizer, model = _instructed()
    chats = [
        [{"role": "user", "content": _INSTRUCTION + p}] for p in runs.study.scored[author].targets
    ]
    inputs = tokenizer.apply_chat_template(
        chats, add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
    ).to(model.device)
    written = model.generate(**inputs, max_new_tokens=_MOST_TOKENS, do_sample=False)
    answers = tokenizer.batch_decode(
        written[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True
    )
    return [answer.strip() or "." for answer in answers]


@cache
def _instructed() -> tuple[Any, Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    model = AutoModelForCausalLM.from_pretrained(_INSTRUCTED, use_safetensors=True)
    return AutoTokenizer.from_pretrained(_INSTRUCTED, padding_side="left"), choose_device().place(
        model
    )
