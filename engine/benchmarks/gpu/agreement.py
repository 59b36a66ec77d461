"""How far each model on a device is from the same weights on the CPU, in full precision."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
import transformers
from torch.nn import functional

from benchmarks.gpu.random_models import demo_writers
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.device import Device
from ownhand.style.views import split_all

_MOST_ERROR = 0.03
# On the CPU these round their activations to seven bits, as well as their weights to eight.
_MOST_ROUNDED_ERROR = 0.06
_TOKENS = 100


class _Exact(Device):
    batch_dtype = torch.float32


def errors(engine: Engine) -> dict[str, float]:
    """The size of each model's error, as a share of how much its answers vary."""
    exact = Engine("cpu")
    exact.move_to(_Exact(torch.device("cpu")))
    found, expected = dict(_answers(engine)), dict(_answers(exact))
    found["language"], expected["language"] = _log_probabilities(engine)
    found["writer"], expected["writer"] = _writer_losses(engine)
    found["entailment"], expected["entailment"] = _encoder_states(engine)
    return {
        name: float(np.sqrt(np.mean((found[name] - own) ** 2)) / np.std(own))
        for name, own in expected.items()
    }


def disagreeing(errors: Mapping[str, float], device: Device) -> list[str]:
    limits = dict.fromkeys(("writer", "entailment") * device.is_cpu, _MOST_ROUNDED_ERROR)
    return [name for name, error in errors.items() if not error < limits.get(name, _MOST_ERROR)]


def _answers(engine: Engine) -> Iterator[tuple[str, Any]]:
    texts, models = demo_writers()[0][:4], engine.models
    encoder = engine.panel.bundled["encoder"]
    yield "style", encoder.profiles(encoder.count(split_all(texts)))
    tokens, _ = models.masked.vocabulary.encode(texts[0])
    yield "masked", models.masked.logits(tokens, [[1, 4], [2]])


@torch.inference_mode()
def _log_probabilities(engine: Engine) -> tuple[Any, Any]:
    """Ours through the cache, in a long pass and then token by token; theirs in one pass."""
    model = engine.models.language
    tokens = model.encode("\n\n".join(demo_writers()[0]))[:_TOKENS]
    branches = model.branch(tokens[:40])
    chunks = [tokens[40:90], *([token] for token in tokens[90:])]
    found = np.vstack([branches.extend([chunk])[0] for chunk in chunks])
    plain = transformers.AutoModelForCausalLM.from_pretrained(
        require(lookup("suggest")), dtype=torch.float32
    )
    return found, plain(torch.tensor([tokens])).logits[0, 40:].log_softmax(1).numpy()


@torch.inference_mode()
def _writer_losses(engine: Engine) -> tuple[Any, Any]:
    """Ours for two rows that share a source; theirs for each pair read whole."""
    writer = engine.models.writer
    tokens = writer.tokenizer.encode("\n\n".join(demo_writers()[0])).ids[:_TOKENS]
    source, targets = tokens[:60], [tokens[60:80], tokens[80:100]]
    plain = transformers.T5ForConditionalGeneration.from_pretrained(
        require(lookup("writer")), dtype=torch.float32
    )
    logits = plain(torch.tensor([source] * 2), labels=(labels := torch.tensor(targets))).logits
    expected = functional.cross_entropy(logits.mT, labels, reduction="none")
    return writer.losses([source], [targets], {})[0].cpu().numpy(), expected.numpy()


@torch.inference_mode()
def _encoder_states(engine: Engine) -> tuple[Any, Any]:
    """Ours for rows of unlike lengths together; theirs for each alone."""
    encoder = engine.models.encoder
    rows = [encoder.tokenizer.encode(text).ids for text in demo_writers()[0][:3]]
    plain = transformers.AutoModel.from_pretrained(
        require(lookup("entailment")), dtype=torch.float32
    )
    expected = torch.cat([plain(torch.tensor([row])).last_hidden_state[0] for row in rows])
    return encoder.encode(rows, {}).float().cpu().numpy(), expected.numpy()
