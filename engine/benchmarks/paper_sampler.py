"""Our search beside the paper's sampler, which tries one T5 infill of two tokens at a time."""

import math
import time
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import pairwise
from random import Random

import torch

from benchmarks.protocol import Study
from ownhand import Style
from ownhand.engine import Engine
from ownhand.models.writer_model import GAP
from ownhand.revise.context import for_models
from ownhand.revise.settings import Settings
from ownhand.revise.style_expert import Target, style_expert
from ownhand.text.sentences import sentences

_SENTENCES = 3
_PATIENCE = 60
"""The paper's sampler is stopped after this many times our search's time."""


def report(study: Study, authors: int) -> None:
    engine, settings = Engine(), Settings("balanced", 0)
    engine.revise("anonymize", study.background[0].targets[:3], None, settings)
    engine.models.infill.write([f"A {GAP} day."], 4)
    for subject in study.scored[:authors]:
        me, whole = engine.style(subject.others), " ".join(subject.targets)
        text = whole[: sentences(whole)[:_SENTENCES][-1].end]
        start = time.perf_counter()
        (revision,) = engine.revise("anonymize", [text], me, settings)
        ours = time.perf_counter() - start
        energy = _energy(engine, me, text, settings)
        goal = energy(revision.text)
        seconds, steps, lowest = _sample(engine, text, energy, goal, _PATIENCE * ours)
        print(
            f"ours: energy {energy(text):.1f} to {goal:.1f} in {ours:.2f} s. The paper's: "
            f"{lowest:.1f} after {steps} steps, {seconds / ours:.0f} times as long",
            flush=True,
        )


def _energy(engine: Engine, me: Style, original: str, settings: Settings) -> Callable[[str], float]:
    """The paper's four experts with our weights and models, on a whole text."""
    weights, models = settings.weights, engine.models
    target, plain = Target(engine.panel, me.embeddings["search"]), for_models(original)

    def energy(text: str) -> float:
        style = style_expert(target, [text])
        total = (
            weights.style * math.sqrt(len(original.split())) * float(style.shares @ style.z_scores)
        )
        steps = SequenceMatcher(None, original.split(), text.split()).get_opcodes()
        total += weights.edits * sum(max(b - a, d - c) for k, a, b, c, d in steps if k != "equal")
        if for_models(text) == plain:
            return total
        (rise,) = models.surprisal.rises((models.language.start,), plain, [for_models(text)])
        (similarity,) = models.similarity.similarities([(plain, for_models(text))])
        return total + weights.fluency * rise + weights.similarity * (1 - similarity)

    return energy


def _sample(
    engine: Engine, text: str, energy: Callable[[str], float], goal: float, limit: float
) -> tuple[float, int, float]:
    """It has no guard, so it may get there by changing the meaning. Nouns are frozen."""
    random, start = Random(0), time.perf_counter()
    torch.manual_seed(0)
    present = lowest = energy(text)
    steps = 0
    while lowest > goal and time.perf_counter() - start < limit:
        tokens = engine.models.required_parser.parse(text)
        free = [pair for pair in pairwise(tokens) if not any(t.tag.startswith("NN") for t in pair)]
        first, second = random.choice(free)
        left, right = text[: first.start], text[second.end :]
        (infills,) = engine.models.infill.write([left + GAP + right], 7, is_sampled=True)
        steps += 1
        for infill in infills:
            proposed = energy(left + infill + right)
            if proposed <= present or random.random() < math.exp(present - proposed):
                text, present, lowest = left + infill + right, proposed, min(lowest, proposed)
    return time.perf_counter() - start, steps, lowest
