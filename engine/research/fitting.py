"""The training loop of every adapter. A run that is stopped goes on from its last save."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from safetensors.torch import save_file
from torch import Tensor

from ownhand.models.catalogue import lookup, require
from ownhand.models.deberta import Deberta
from ownhand.models.device import choose_device
from ownhand.models.network import Adapter, Network

Example = TypeVar("Example")
Base = TypeVar("Base", bound=Network)
_SAVE_SECONDS, _WARM_UP = 120, 0.04


def new_adapter(network: Network, layers: Iterable[str], rank: int) -> dict[str, Tensor]:
    """One that changes nothing yet."""
    torch.manual_seed(0)
    weights = {}
    for layer in layers:
        outputs, inputs = network.shapes[layer]
        weights[f"{layer}.down"] = (torch.rand(rank, inputs) * 2 - 1) / inputs**0.5
        weights[f"{layer}.up"] = torch.zeros(outputs, rank)
    return weights


def batched(
    examples: Sequence[Example], length: Callable[[Example], int], tokens: int, random: Random
) -> list[list[Example]]:
    """Shuffled batches of about `tokens`, each of texts of like length."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda one: length(one) * random.uniform(0.8, 1.25)):
        if sum(map(length, batches[-1])) >= tokens:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches


def fit(
    network: Network,
    start: Mapping[str, Tensor],
    batches: Sequence[Sequence[Example]],
    loss_of: Callable[[Sequence[Example], Adapter], Tensor],
    rate: float,
    output: Path,
) -> None:
    """Train by AdamW, at a `rate` that falls to zero, and write the adapter to `output`."""
    weights = {name: w.to(network.device).float().requires_grad_() for name, w in start.items()}
    optimizer = torch.optim.AdamW(weights.values(), rate, (0.9, 0.98), fused=True)
    state, first = output.with_suffix(".state"), 0
    if state.exists():
        first, saved, moments = torch.load(state)
        optimizer.load_state_dict(moments)
        for name, weight in weights.items():
            weight.data.copy_(saved[name])
    losses, saved_at = [], time.monotonic()
    for step, batch in enumerate(batches[first:], first + 1):
        done = step / (len(batches) + 1)
        optimizer.param_groups[0]["lr"] = rate * min(done / _WARM_UP, 1 - done)
        loss = loss_of(batch, {name: weight.to(network.dtype) for name, weight in weights.items()})
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - saved_at > _SAVE_SECONDS or step == len(batches):
            partial = output.with_suffix(".partial")
            torch.save((step, weights, optimizer.state_dict()), partial)
            partial.replace(state)
            save_file({name: w.detach().half().cpu() for name, w in weights.items()}, partial)
            partial.replace(output)
            print(f"step {step} of {len(batches)}: {sum(losses) / len(losses):.4f}", flush=True)
            losses, saved_at = [], time.monotonic()


def with_head(network: Deberta, labels: int, rank: int, first_layer: int) -> dict[str, Tensor]:
    """A new adapter for the encoder. Leaving the lowest layers alone saves their gradients."""
    low = tuple(f"deberta.encoder.layer.{number}." for number in range(first_layer))
    layers = [layer for layer in network.shapes if not layer.startswith(low)]
    head = torch.zeros(labels, network.config["hidden_size"])
    return new_adapter(network, layers, rank) | {"head.weight": head, "head.bias": head[:, 0] + 0}


def trainable(kind: type[Base], model: str) -> Base:
    """A model of the catalogue, on the best device, with weights that gradients can pass."""
    device = choose_device()
    return kind(require(lookup(model)), device, device.batch_dtype)
