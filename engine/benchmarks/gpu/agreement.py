"""How far each model on a device is from the same weights on the CPU, in full precision."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
import transformers

from benchmarks.gpu.random_models import demo_writers
from ownhand.engine import Engine
from ownhand.models.catalogue import lookup, require
from ownhand.models.device import Device
from ownhand.models.generating.chat import ChatFormat
from ownhand.models.generating.network import Network
from ownhand.style.views import split_all

_MOST_ERROR = 0.03
# On the CPU the rewriter rounds its activations to seven bits, as well as its weights to eight.
_MOST_ROUNDED_ERROR = 0.06
_TOKENS = 100


class _Exact(Device):
    batch_dtype = torch.float32


def errors(engine: Engine) -> dict[str, float]:
    """The size of each model's error, as a share of how much its answers vary."""
    exact = Engine("cpu")
    exact.move_to(_Exact(torch.device("cpu")))
    # Ours would run in 8 bits there.
    exact.models.entailment._network = (
        transformers.AutoModelForSequenceClassification.from_pretrained(
            require(lookup("entailment")), dtype=torch.float32
        )
    )
    found, expected = dict(_answers(engine)), dict(_answers(exact))
    found["language"], expected["language"] = _log_probabilities(engine)
    found["rewriter"], expected["rewriter"] = _rewriter_logits(engine)
    return {
        name: float(np.sqrt(np.mean((found[name] - own) ** 2)) / np.std(own))
        for name, own in expected.items()
    }


def disagreeing(errors: Mapping[str, float], device: Device) -> list[str]:
    limits = {"rewriter": _MOST_ROUNDED_ERROR} if device.is_cpu else {}
    return [name for name, error in errors.items() if not error < limits.get(name, _MOST_ERROR)]


def _answers(engine: Engine) -> Iterator[tuple[str, Any]]:
    texts, models = demo_writers()[0][:4], engine.models
    encoder = engine.panel.bundled["encoder"]
    yield "style", encoder.profiles(encoder.count(split_all(texts)))
    output, _ = models.entailment.run([(text, texts[0]) for text in texts])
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


@torch.inference_mode()
def _rewriter_logits(engine: Engine) -> tuple[Any, Any]:
    """Ours for two rows after one shared prompt; theirs for each row read whole."""
    folder = require(lookup("rewriter"))
    network = Network(folder, engine.device)
    tokens = ChatFormat(folder).encode("\n\n".join(demo_writers()[0]))[:_TOKENS]
    prompt, endings = tokens[:60], [tokens[60:80], tokens[80:100]]
    shared = network.new_rows(1, len(prompt))
    network.read(network.new_rows(1, 0)[:, :, 0], shared, [prompt], [0])
    found = network.read(shared[:, :, 0], network.new_rows(2, 20), endings, [0, 0], last=20)
    plain = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    expected = plain(torch.tensor([prompt + ending for ending in endings])).logits[:, 60:]
    return found.float().cpu().numpy(), expected.numpy()
