"""How far each model on a device is from the same weights on the CPU, in full precision."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
import transformers

from benchmarks.gpu.random_models import demo_writers
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.deberta import Deberta
from ownhand.models.device import Device
from ownhand.models.masked_model import MaskedModel
from ownhand.models.t5 import T5

_MOST_ERROR = 0.03
# On the CPU these round their activations to seven bits, as well as their weights to eight.
_MOST_ROUNDED_ERROR = 0.06
_TOKENS = 100
_OF_WRITER = ("rewriter", "generalizer")
_OF_ENCODER = ("tagger", "guard", "change-guard", "stand-in-guard")


def errors(engine: Engine) -> dict[str, float]:
    """The size of each model's error, as a share of how much its answers vary."""
    exact = Engine("cpu")
    for name, kind in (("writer", T5), ("entailment", Deberta), ("masked", MaskedModel)):
        exact.models._loaded[name] = kind(require(lookup(name)), exact.device, torch.float32)
    found, expected = dict(_answers(engine)), dict(_answers(exact))
    found["language"], expected["language"] = _log_probabilities(engine)
    return {
        name: float(np.sqrt(np.mean((found[name] - own) ** 2)) / np.std(own))
        for name, own in expected.items()
    }


def disagreeing(errors: Mapping[str, float], device: Device) -> list[str]:
    rounded = ("language", *_OF_WRITER, *_OF_ENCODER)
    limits = dict.fromkeys(rounded * device.is_cpu, _MOST_ROUNDED_ERROR)
    return [name for name, error in errors.items() if not error < limits.get(name, _MOST_ERROR)]


def _answers(engine: Engine) -> Iterator[tuple[str, Any]]:
    texts, models = demo_writers()[0][:4], engine.models
    tokens, _ = models.masked.vocabulary.encode(texts[0])
    yield "masked", models.masked.logits(tokens, [[1, 4], [2]])
    yield from _adapted(models.writer, models.encoder)


@torch.inference_mode()
def _adapted(writer: T5, encoder: Deberta) -> Iterator[tuple[str, Any]]:
    """With each adapter that ships: T5's losses of two rows, and DeBERTa's states of three."""
    texts = demo_writers()[0]
    source, *targets = (writer.tokenizer.encode(text).ids for text in (texts[0], *texts[:2]))
    for name in _OF_WRITER:
        yield name, writer.losses([source], [targets], writer.adapter(name))[0].cpu().numpy()
    rows = [encoder.tokenizer.encode(text).ids for text in texts[:3]]
    for name in _OF_ENCODER:
        yield name, encoder.encode(rows, encoder.adapter(name)).float().cpu().numpy()


@torch.inference_mode()
def _log_probabilities(engine: Engine) -> tuple[Any, Any]:
    """Ours through the cache, in a long pass and then token by token; theirs in one pass."""
    model = engine.models.language
    tokens = model.encode("\n\n".join(demo_writers()[0]))[:_TOKENS]
    ends = [40, *range(90, len(tokens) + 1)]
    found = np.log([model.next_probabilities(tokens[:end]) for end in ends])
    plain = transformers.AutoModelForCausalLM.from_pretrained(
        require(lookup("suggest")), dtype=torch.float32
    )
    return found, plain(torch.tensor([tokens])).logits[0].log_softmax(1)[np.array(ends) - 1].numpy()
