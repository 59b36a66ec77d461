"""Trains the future regressor: from each prefix of a text, the style vector that it will have."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ownhand.models.device import Device
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.features import token_matches
from ownhand.style.prefix_grams import open_grams
from ownhand.style.regressor import PRIOR_GRAMS
from ownhand.style.scorers import Arrays, dense, embedder, vocabulary_of
from ownhand.style.views import VIEWS, Passage, Vocabulary, count, pool
from ownhand.training.augmentation import restyled
from ownhand.training.table import Writer

_HIDDEN = 128
_LEAST_VARIANCE = 0.05
_WRITERS_A_STEP = 12
_PASSAGES_IN_TEXT = (4, 13)
_RESTYLED_SHARE = 0.15
_SHARPNESS, _CONTRAST = 0.15, 0.2
"""The scale of the likelihoods in the contrastive loss, and the weight of that loss."""
_LEARNING_RATE = 2e-3
_FINE_TUNING_RATE = 3e-3


class _Network(nn.Module):
    """What `style.regressor.Regressor` computes, for all the prefixes of a batch at once."""

    def __init__(self, embedding: Tensor) -> None:
        super().__init__()
        width = embedding.shape[1]
        self.embedding = nn.Parameter(embedding)
        self.gain = nn.Parameter(torch.full((width,), 0.3))
        self.hidden = nn.Linear(width + 1, _HIDDEN)
        self.heads = nn.Linear(_HIDDEN, 2 * width)
        nn.init.zeros_(self.heads.weight)

    def forward(
        self, columns: Tensor, sizes: Tensor, is_real: Tensor, owners: Tensor, targets: Tensor
    ) -> Tensor:
        """`sizes` is [passages, words]: the n-grams that each word adds. Returns the mean loss."""
        starts = sizes.flatten().cumsum(0) - sizes.flatten()
        words = functional.embedding_bag(columns, self.embedding, starts, mode="sum")
        grams = sizes.cumsum(1)[is_real][:, None] + PRIOR_GRAMS
        summary = words.view(*sizes.shape, -1).cumsum(1)[is_real] / grams.sqrt()
        inputs = torch.cat([summary, (grams / PRIOR_GRAMS).log()], 1)
        shift, spread = self.heads(self.hidden(inputs).tanh()).chunk(2, 1)
        mean, variance = self.gain * summary + shift, functional.softplus(spread) + _LEAST_VARIANCE
        passages = is_real.nonzero()[:, 0]
        loss = functional.gaussian_nll_loss(mean, targets[passages], variance)
        return loss + _CONTRAST * _contrast(mean, variance, passages, owners, targets)


def _contrast(
    mean: Tensor, variance: Tensor, passages: Tensor, owners: Tensor, targets: Tensor
) -> Tensor:
    """The loss of picking, by likelihood, each prefix's own vector out of other writers'."""
    precision = 1 / variance
    # [prefixes, passages], up to a constant for each prefix.
    likelihoods = (mean * precision) @ targets.T - 0.5 * precision @ (targets**2).T
    is_own = passages[:, None] == torch.arange(len(targets), device=targets.device)
    is_sibling = (owners[passages, None] == owners) & ~is_own
    rivals = likelihoods.masked_fill(is_sibling, -torch.inf)
    return functional.cross_entropy(_SHARPNESS * rivals, passages)


def train_regressor(
    encoder: Arrays,
    writers: Sequence[Writer],
    steps: int,
    seed: int,
    device: Device,
    checkpoint: Checkpoint = unwatched,
) -> Arrays:
    """A finished text is several passages by one writer, so its vector is like a profile's.

    Each of them in turn is its beginning, and is left out of the vector: what foretells the
    other passages is a habit.
    """
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    vocabulary, encode = vocabulary_of(encoder), embedder(encoder)
    network = _Network(_starting_embedding(encoder, writers)).to(device.target)
    rest = [weight for name, weight in network.named_parameters() if name != "embedding"]
    groups: list[dict[str, Any]] = [
        {"params": rest},
        {"params": [network.embedding], "lr": _FINE_TUNING_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, lr=_LEARNING_RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(20 * (step + 1) / steps, 1 - step / steps)
    )
    for step in range(steps):
        texts = [_draw_text(writers, random) for _ in range(_WRITERS_A_STEP)]
        passages = [passage for text in texts for passage in text]
        owners = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        rows = [np.setdiff1d(np.flatnonzero(owners == own), n) for n, own in enumerate(owners)]
        vectors = dense(encode(pool(count(VIEWS["encoder"], vocabulary, passages), rows)))
        targets = vectors * np.float32(np.sqrt(vectors.shape[1]))
        batch = (*_prefixes(passages, vocabulary), *map(torch.from_numpy, (owners, targets)))
        loss = network(*(part.to(device.target) for part in batch))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        checkpoint(step / steps)
    weights = {name: weight.half().cpu().numpy() for name, weight in network.state_dict().items()}
    return {"vocabulary": encoder["vocabulary"], **weights}


def _starting_embedding(encoder: Arrays, writers: Sequence[Writer]) -> Tensor:
    """The encoder's, centred and scaled so that a passage's summary has a variance near one."""
    vocabulary, embedding = vocabulary_of(encoder), encoder["embedding"].astype(np.float32)
    found = [open_grams([writer[0].masked], vocabulary).columns for writer in writers]
    embedding -= embedding[np.concatenate(found)].mean(axis=0)
    summaries = [embedding[own].sum(axis=0) / np.sqrt(len(own) + PRIOR_GRAMS) for own in found]
    return torch.from_numpy(embedding / np.float32(np.std(summaries)))


def _draw_text(writers: Sequence[Writer], random: np.random.Generator) -> list[Passage]:
    writer = writers[int(random.integers(len(writers)))]
    chosen = random.permutation(len(writer))[: random.integers(*_PASSAGES_IN_TEXT)]
    texts = [writer[index].text for index in chosen]
    if random.random() < _RESTYLED_SHARE:
        texts = restyled(texts, random)
    return [Passage(text) for text in texts]


def _prefixes(passages: Sequence[Passage], vocabulary: Vocabulary) -> tuple[Tensor, Tensor, Tensor]:
    """A prefix ends after each word or mark."""
    columns, sizes = [], []
    for passage in passages:
        _, found, ends = open_grams([passage.masked], vocabulary)
        cuts = [match.end() for match in token_matches(passage.masked)] or [0]
        words = np.searchsorted(cuts, ends).clip(max=len(cuts) - 1)
        columns.append(found[np.argsort(words, kind="stable")])
        sizes.append(torch.from_numpy(np.bincount(words, minlength=len(cuts))))
    padded = nn.utils.rnn.pad_sequence(sizes, batch_first=True, padding_value=-1)
    return torch.from_numpy(np.concatenate(columns)), padded.clamp(min=0), padded >= 0
