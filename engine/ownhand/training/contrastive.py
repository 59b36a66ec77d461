"""Trains the style encoder: two sets of passages by one author should lie close together."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.device import Device
from ownhand.progress import Checkpoint, unwatched
from ownhand.style.scorers import Arrays
from ownhand.style.views import VIEWS, Passage, Vocabulary, pool, unit_rows
from ownhand.training.augmentation import restyled
from ownhand.training.table import Table, Writer, common_features, tabulate

_FEATURES = 16_000
_WIDTH = 192
_AUTHORS_IN_BATCH = 256
_TWINS_IN_BATCH = 16
_TWIN_EVERY = 5
_PASSAGES_IN_SET = (2, 9)
_TEMPERATURE = 0.12
_DROPOUT = 0.5
_LEARNING_RATE = 4e-3


def train_encoder(
    writers: Sequence[Writer],
    topics: Sequence[str],
    steps: int,
    seed: int,
    device: Device,
    checkpoint: Checkpoint = unwatched,
) -> Arrays:
    random = np.random.default_rng(seed)
    vocabulary = common_features(VIEWS["encoder"], writers, _FEATURES, fewest_users=5)
    checkpoint(0.05)
    twinned = range(0, len(writers), _TWIN_EVERY)
    twins = [[Passage(t) for t in restyled([p.text for p in writers[i]], random)] for i in twinned]
    twin_of = {author: len(writers) + order for order, author in enumerate(twinned)}
    table = tabulate(VIEWS["encoder"], Vocabulary(vocabulary), [*writers, *twins])
    checkpoint(0.15)

    def inputs(sets: Sequence[Sequence[int]], dropout: float) -> Tensor:
        counts = pool(table.counts, sets)
        counts.data *= random.random(counts.nnz, np.float32) >= dropout
        # Dense rows train several times faster than an embedding bag of this size.
        return torch.from_numpy(unit_rows(counts).toarray()).to(device.target)

    typical = [rows[: _PASSAGES_IN_SET[1]] for rows in table.rows[: len(writers) : 4]]
    mean, dropped_mean = inputs(typical, 0).mean(0), inputs(typical, _DROPOUT).mean(0)
    start = random.normal(0, 0.005, (len(vocabulary), _WIDTH))
    embedding = torch.tensor(start, dtype=torch.float32, device=device.target, requires_grad=True)
    optimizer = torch.optim.AdamW([embedding], lr=_LEARNING_RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(10 * (step + 1) / steps, 1 - step / steps)
    )
    by_topic = defaultdict(list)
    for author, topic in enumerate(topics):
        by_topic[topic].append(author)
    for step in range(steps):
        peers = by_topic[topics[int(random.integers(len(topics)))]]
        sets = _draw_sets(table, peers, twin_of, random)
        loss = contrastive_loss(inputs(sets, _DROPOUT) @ embedding - dropped_mean @ embedding)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        checkpoint(0.15 + 0.85 * step / steps)
    weights = embedding.detach()
    return {
        "vocabulary": vocabulary.astype(np.int32),
        "embedding": weights.half().cpu().numpy(),
        "offset": (-mean @ weights).half().cpu().numpy(),
    }


def contrastive_loss(vectors: Tensor) -> Tensor:
    """[2 * authors, width]: rows 2i and 2i + 1 are by one author; all others are negatives."""
    unit = functional.normalize(vectors, dim=1)
    logits = (unit @ unit.T / _TEMPERATURE).fill_diagonal_(-torch.inf)
    return functional.cross_entropy(logits, torch.arange(len(unit), device=unit.device) ^ 1)


def _draw_sets(
    table: Table, peers: Sequence[int], twin_of: dict[int, int], random: np.random.Generator
) -> list[list[int]]:
    """Two disjoint sets for each of a batch of authors who share a topic, and for some twins."""
    sets: list[list[int]] = []
    twins_left = _TWINS_IN_BATCH
    for author in random.permutation(peers)[:_AUTHORS_IN_BATCH]:
        order = random.permutation(len(table.rows[author]))
        first, second = random.integers(*_PASSAGES_IN_SET, 2).clip(max=len(order) // 2)
        members = [author]
        if twins_left and author in twin_of:
            members.append(twin_of[author])
            twins_left -= 1
        for member in members:
            rows = table.rows[member].start + order
            sets += [rows[:first].tolist(), rows[-second:].tolist()]
    return sets
