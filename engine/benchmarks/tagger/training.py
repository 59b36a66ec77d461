"""Trains the networks that `ownhand.privacy.leaks.tagger` runs without torch."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.tagger.examples import Variations, batches, invented
from benchmarks.tagger.meanings import STEPS_PER_DEVIATION
from ownhand.privacy.leaks import tagger

_Lesson: TypeAlias = tuple[list[str], Tensor]

_NETWORKS, _ROUNDS, _BATCH = 3, 100, 64
_WIDTH, _STATE = 64, 64
_INVENTED_EACH, _REAL_EACH = 384, 896
_DOUBT = 1.0
"""Added to the teacher's score for "nothing": on real text it is too quick to speak."""


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.vectors = torch.tensor(tagger.vectors().rows) / STEPS_PER_DEVIATION
        self.meaning = nn.Linear(self.vectors.shape[1], _WIDTH, bias=False)
        self.signs = nn.Embedding(tagger.BUCKETS, _WIDTH, padding_idx=0)
        # A sign that training never meets then adds nothing.
        nn.init.zeros_(self.signs.weight)
        self.ahead, self.back = (nn.GRU(_WIDTH, _STATE, batch_first=True) for _ in range(2))
        self.out = nn.Linear(2 * _STATE + _WIDTH, len(tagger.KINDS))
        self.drop = nn.Dropout(0.3)

    def forward(self, tokens: Tensor, lengths: Tensor) -> Tensor:
        """`tokens` has, for each word, its place among the vectors and then its signs."""
        if self.training:
            # Without this it learns the examples' words by heart, and not the phrasing round them.
            tokens = tokens * (torch.rand(tokens.shape) > 0.12)
        inputs = self.meaning(self.vectors[tokens[..., 0]]) + self.signs(tokens[..., 1:]).sum(2)
        inputs = self.drop(inputs)
        # Each sentence is reversed within its own length, so that padding is always read last.
        mirror = (lengths[:, None] - 1 - torch.arange(tokens.shape[1])) % tokens.shape[1]
        rows = torch.arange(len(tokens))[:, None]
        states = [self.ahead(inputs)[0], self.back(inputs[rows, mirror])[0][rows, mirror]]
        scores: Tensor = self.out(torch.cat([self.drop(torch.cat(states, 2)), inputs], 2))
        return scores

    def arrays(self) -> dict[str, Tensor]:
        arrays = {
            "meaning": self.meaning.weight.T / STEPS_PER_DEVIATION,
            "signs": self.signs.weight,
            "out": self.out.weight.T,
            "out_bias": self.out.bias[None],
        }
        for way, unit in (("forward", self.ahead), ("backward", self.back)):
            own = unit.state_dict()
            for part, name in (("input", "ih"), ("state", "hh")):
                arrays[f"{way}_{part}"] = own[f"weight_{name}_l0"].T
                arrays[f"{way}_{part}_bias"] = own[f"bias_{name}_l0"][None]
        return arrays


def train(labels: Path) -> None:
    """`labels` is what `teacher.label` wrote."""
    chance = random.Random(0)
    torch.manual_seed(0)
    variations = Variations(invented(), chance)
    doubt = _DOUBT * torch.eye(len(tagger.KINDS))[0]
    real = [(words, (scores + doubt).softmax(1)) for words, scores in torch.load(labels)]
    save([_trained(variations, real, chance) for _ in range(_NETWORKS)], tagger.WEIGHTS_FILE)


def save(networks: Sequence[Network], file: Path) -> None:
    each = [network.arrays() for network in networks]
    stacked = {name: torch.stack([own[name] for own in each]).detach() for name in each[0]}
    save_file({n: np.ascontiguousarray(w.half().numpy()) for n, w in stacked.items()}, file)


def batched(sentences: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
    rows = [torch.tensor([_token(word) for word in words]) for words in sentences]
    return pad_sequence(rows, batch_first=True), torch.tensor([len(row) for row in rows])


def _trained(variations: Variations, real: Sequence[_Lesson], chance: random.Random) -> Network:
    network, certain = Network(), torch.eye(len(tagger.KINDS))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    steps = _ROUNDS * (_INVENTED_EACH + _REAL_EACH) // _BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, steps, pct_start=0.1)
    for _ in range(_ROUNDS):
        drawn = (variations.draw() for _ in range(_INVENTED_EACH))
        lessons = [*((e.words, certain[e.kinds]) for e in drawn), *chance.sample(real, _REAL_EACH)]
        for batch in batches(lessons, _BATCH, lambda lesson: len(lesson[0]), chance):
            # Padding has no chance of being anything, and so adds nothing to the loss.
            wanted = pad_sequence([chances for _, chances in batch], batch_first=True)
            scores = network(*batched([words for words, _ in batch]))
            optimizer.zero_grad()
            (-(wanted * scores.log_softmax(2)).sum() / wanted.sum()).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
    return network.eval()


@cache
def _token(word: str) -> list[int]:
    return [tagger.vectors().place(word), *tagger.signs(word)]
