"""The training loop of every adapter. A run that is stopped goes on from its last save."""

import argparse
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

import torch
from torch import Tensor

from ownhand.models.catalogue import lookup, require
from ownhand.models.deberta import Deberta
from ownhand.models.device import choose_device
from ownhand.models.network import Adapter, Network, read_adapter, write_adapter

Example = TypeVar("Example")
Base = TypeVar("Base", bound=Network)
_SAVE_SECONDS, _WARM_UP, _HELD_OUT_BATCHES = 60, 0.04, 12


@dataclass(frozen=True)
class Task(Generic[Example]):
    examples: Callable[[bool, Random], list[Example]]
    """Those of one pass, or if it is given True, those that are held out."""
    length: Callable[[Example], int]
    loss: Callable[[Sequence[Example], Adapter], Tensor]


def arguments(passes: float, tokens: int, rate: float, rank: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser()
    add = parser.add_argument
    add("output", type=Path)
    add("--start", type=Path, help="an adapter to go on from")
    add("--passes", type=float, default=passes)
    add("--tokens", type=int, default=tokens, help="in a batch")
    add("--rate", type=float, default=rate)
    add("--rank", type=int, default=rank)
    add("--seconds", type=float, default=float("inf"), help="end by then, leaving batches out")
    add("--seed", type=int, default=0)
    return parser


def trainable(kind: type[Base], model: str) -> Base:
    """A model of the catalogue, on the best device, with weights that gradients can pass."""
    device = choose_device()
    return kind(require(lookup(model)), device, device.batch_dtype)


def new_adapter(network: Network, layers: Iterable[str], rank: int) -> dict[str, Tensor]:
    """One that changes nothing yet."""
    torch.manual_seed(0)
    weights = {}
    for layer in layers:
        outputs, inputs = network.shapes[layer]
        weights[f"{layer}.down"] = (torch.rand(rank, inputs) * 2 - 1) / inputs**0.5
        weights[f"{layer}.up"] = torch.zeros(outputs, rank)
    return weights


def with_head(network: Deberta, labels: int, rank: int) -> dict[str, Tensor]:
    """A new adapter for the encoder."""
    layers = [layer for layer in network.shapes if "pooler" not in layer]
    head = torch.zeros(labels, network.config["hidden_size"])
    return new_adapter(network, layers, rank) | {"head.weight": head, "head.bias": head[:, 0] + 0}


def fit(
    network: Network, task: Task[Example], new: Mapping[str, Tensor], options: argparse.Namespace
) -> None:
    """Train by AdamW, at a rate that falls to zero, and write the adapter."""
    random, batches, size = Random(options.seed), list[list[Example]](), 0
    while not size or len(batches) < options.passes * size:
        batches += _batched(task.examples(False, random), task.length, options.tokens, random)
        size = size or len(batches)
    del batches[round(options.passes * size) :]
    start = read_adapter(options.start) if options.start else new
    weights = {name: w.to(network.device).float().requires_grad_() for name, w in start.items()}
    optimizer = torch.optim.AdamW(weights.values(), options.rate, (0.9, 0.98), fused=True)
    state, first = options.output.with_suffix(".state"), 0
    if state.exists():
        first, saved, moments = torch.load(state)
        optimizer.load_state_dict(moments)
        for name, weight in weights.items():
            weight.data.copy_(saved[name])

    def loss_of(batch: Sequence[Example]) -> Tensor:
        return task.loss(batch, {name: w.to(network.dtype) for name, w in weights.items()})

    losses, began = list[Tensor](), time.monotonic()
    saved_at = began
    for step, batch in enumerate(batches[first:], first + 1):
        done = min(max(step / len(batches), (time.monotonic() - began) / options.seconds), 1)
        optimizer.param_groups[0]["lr"] = options.rate * min(done / _WARM_UP, 1 - done)
        torch.autograd.backward(loss := loss_of(batch))
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.detach())
        if done == 1 or time.monotonic() - saved_at > _SAVE_SECONDS:
            partial = options.output.with_suffix(".partial")
            torch.save((step, weights, optimizer.state_dict()), partial)
            partial.replace(state)
            write_adapter(weights, partial)
            partial.replace(options.output)
            print(f"step {step} of {len(batches)}: {torch.stack(losses).mean():.4f}", flush=True)
            losses, saved_at = [], time.monotonic()
        if done == 1:
            break
    held = _batched(task.examples(True, Random(0)), task.length, options.tokens, Random(0))
    with torch.no_grad():
        print(f"held out: {torch.stack([*map(loss_of, held[:_HELD_OUT_BATCHES])]).mean():.4f}")


def _batched(
    examples: Sequence[Example], length: Callable[[Example], int], tokens: int, random: Random
) -> list[list[Example]]:
    """Shuffled batches of about `tokens`, each of texts of like length."""
    batches, size = list[list[Example]](), tokens
    for example in sorted(examples, key=lambda one: length(one) * random.uniform(0.8, 1.25)):
        if size >= tokens:
            batches.append([])
            size = 0
        batches[-1].append(example)
        size += length(example)
    random.shuffle(batches)
    return batches
