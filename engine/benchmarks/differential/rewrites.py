"""Rewrites texts at every budget. Each finished batch is kept, so a stopped run resumes."""

import hashlib
import json
from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, partial
from pathlib import Path
from random import Random

from ownhand.models.cache import ModelCache
from ownhand.models.device import choose_device
from ownhand.privacy.differential import masked, paraphrase
from ownhand.privacy.differential.sampler import Sampler

EPSILONS = (10, 25, 50, 100, 250)
MLM, PUBLISHED, PARAPHRASE = "DP-MLM", "DP-MLM as published", "DP-Paraphrase"
PUBLISHED_BOUNDS = (-3.209, 16.305)
_MASKED_FORMS = {MLM: (masked.BOUNDS, False), PUBLISHED: (PUBLISHED_BOUNDS, True)}
_PASSAGES_A_BATCH = 128

Rewrites = dict[str, list[list[str]]]
"""For each mechanism, [budgets, texts]."""


def rewrite_all(texts: Sequence[str], batch: int, work: Path) -> Rewrites:
    """`work` will hold rewritten corpus text: keep it out of the project."""
    models = ModelCache(choose_device())
    found: Rewrites = {name: [[] for _ in EPSILONS] for name in (MLM, PUBLISHED, PARAPHRASE)}
    for first in range(0, len(texts), batch):
        own = list(texts[first : first + batch])
        for make, settings in ((_masked, _MASKED_FORMS), (_paraphrased, paraphrase.BOUNDS)):
            key = hashlib.sha256(repr((own, settings, EPSILONS)).encode()).hexdigest()[:20]
            made = _kept(work / f"{key}.json", partial(make, models, own, Random(key)))
            for name, budgets in made.items():
                for collected, new in zip(found[name], budgets, strict=True):
                    collected += new
    return found


def _kept(path: Path, make: Callable[[], Rewrites]) -> Rewrites:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".partial").write_text(json.dumps(make()), encoding="utf-8")
        path.with_suffix(".partial").rename(path)
    return dict(json.loads(path.read_text(encoding="utf-8")))


def _masked(models: ModelCache, texts: Sequence[str], random: Random) -> Rewrites:
    made: Rewrites = {name: [[] for _ in EPSILONS] for name in _MASKED_FORMS}
    for text in texts:
        # The logits depend on the text alone, so every budget and form shares them.
        model = copy(models.masked)
        vars(model)["logits"] = cache(models.masked.logits)
        for name, (bounds, loose) in _MASKED_FORMS.items():
            for epsilon, collected in zip(EPSILONS, made[name], strict=True):
                sampler = Sampler(epsilon, bounds, random)
                collected.append(masked.rewrite(model, text, sampler, loose=loose).text)
    return made


def _paraphrased(models: ModelCache, texts: Sequence[str], random: Random) -> Rewrites:
    """Here the logits follow the tokens drawn so far, and cannot be shared."""
    model = models.paraphrase
    samplers = (Sampler(epsilon, paraphrase.BOUNDS, random) for epsilon in EPSILONS)
    jobs = (paraphrase.rewrite(model, texts, sampler, _PASSAGES_A_BATCH) for sampler in samplers)
    return {PARAPHRASE: [[result.text for result in job] for job in jobs]}
