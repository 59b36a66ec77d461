"""DP-MLM against one full forward pass for each word, and what sharing a pass costs in quality."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import torch

from benchmarks.differential.rewrites import PUBLISHED_BOUNDS
from ownhand.models.cache import ModelCache
from ownhand.models.device import choose_device
from ownhand.models.masked_model import MaskedModel
from ownhand.privacy.differential import masked
from ownhand.privacy.differential.passages import cut, single_line
from ownhand.privacy.differential.privatizer import privatize
from ownhand.privacy.differential.sampler import Sampler
from ownhand.privacy.differential.terms import DEFAULT_EPSILON, Terms
from ownhand.text.sentences import count_words

_WORDS = 100


def report(excerpts: Sequence[str]) -> None:
    """The two take turns, so that a busy machine slows both alike."""
    device = choose_device("cpu")
    models = ModelCache(device)
    model = models.masked
    texts = [" ".join(single_line(text).split()[:_WORDS]) for text in excerpts]
    for mechanism in ("mlm", "paraphrase"):
        privatize("Thank you.", Terms(mechanism=mechanism), models)
    steps: dict[str, Callable[[str], object]] = {
        "DP-MLM": lambda text: privatize(text, Terms(), models),
        "a pass for each word": lambda text: _word_by_word(model, text),
        "DP-Paraphrase": lambda text: privatize(text, Terms(mechanism="paraphrase"), models),
    }
    seconds = dict.fromkeys(steps, 0.0)
    for text in texts:
        for name, step in steps.items():
            start = time.process_time()
            step(text)
            seconds[name] += time.process_time() - start
    words = sum(map(count_words, texts))
    print(f"{words} words, on {torch.get_num_threads()} thread(s)")
    for name, spent in seconds.items():
        print(f"  {name:22}{100 * spent / words:6.2f} CPU s for 100 words")
    print(f"  ratio {seconds['a pass for each word'] / seconds['DP-MLM']:.2f}")
    _report_sharing(model, texts)


def _word_by_word(model: MaskedModel, text: str) -> None:
    """The same model, precision and passages, but the whole network once for each word."""
    sampler = Sampler(DEFAULT_EPSILON, masked.BOUNDS)
    tokens, spans = model.vocabulary.encode(text)
    for passage in cut(text, spans):
        own = tokens[passage]
        for at, token in enumerate(own):
            if model.vocabulary.pieces[token].startswith(" "):
                sampler.draw(model.logits(own, [[at]])[0])


def _report_sharing(model: MaskedModel, texts: Sequence[str]) -> None:
    writable = np.array(model.vocabulary.writable)
    hits: dict[str, list[bool]] = {"masks together": [], "one mask a pass": []}
    ties: list[int] = []
    for text in texts:
        tokens, spans = model.vocabulary.encode(text)
        own = tokens[cut(text, spans)[0]]
        places = range(len(own))
        ways = (masked.mask_groups(places), [[at] for at in places])
        for found, groups in zip(hits.values(), ways, strict=True):
            logits = model.logits(own, groups)
            found += list(writable[logits.argmax(1)] == [own[at] for g in groups for at in g])
        ties += list((logits >= PUBLISHED_BOUNDS[1]).sum(1))
    for name, found in hits.items():
        print(f"The original is the likeliest token, {name}: {np.mean(found):.1%} of {len(found)}")
    print(f"Tokens that tie at the published ceiling, median: {np.median(ties):.0f}")
