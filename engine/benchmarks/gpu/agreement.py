"""How far each model on a device is from the same weights on the CPU, in full precision."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
import transformers

from benchmarks.gpu.random_models import demo_writers
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.device import Device
from ownhand.style.views import split_all

MOST_ERROR = 0.03
_TOKENS = 100


class _Exact(Device):
    batch_dtype = torch.float32


def errors(engine: Engine) -> dict[str, float]:
    """The size of each model's error, as a share of how much its answers vary."""
    exact = Engine("cpu")
    exact.move_to(_Exact(torch.device("cpu")))
    found, expected = dict(_answers(engine)), dict(_answers(exact))
    found["language"], expected["language"] = _log_probabilities(engine)
    return {
        name: float(np.sqrt(np.mean((found[name] - own) ** 2)) / np.std(own))
        for name, own in expected.items()
    }


def _answers(engine: Engine) -> Iterator[tuple[str, Any]]:
    texts, models = demo_writers()[0][:4], engine.models
    encoder = engine.panel.bundled["encoder"]
    yield "style", encoder.profiles(encoder.count(split_all(texts)))
    yield "similarity", np.array(models.similarity._embed(texts))
    output, _ = models.entailment._run([(text, texts[0]) for text in texts])
    yield "entailment", output.logits.float().cpu().numpy()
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
