"""DeBERTa-v3's forward pass (He et al. 2021), which the tagger and the guards adapt."""

import math
from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.network import Adapter, Encoder, Layout

FIRST, SEPARATOR = 1, 2
"""The tokens that open a row, and close each of its texts."""
_BY_DISTANCE = "srhpw,hwd->srhpd"


class Deberta(Encoder):
    @staticmethod
    def is_linear(name: str) -> bool:
        return ".layer." in name or name.startswith("pooler.")

    def tag(self, rows: Sequence[Sequence[int]], adapter: Adapter) -> Tensor:
        """The logits of each token of all the rows, by the adapter's head."""
        return _head(self.encode(rows, adapter), adapter)

    def classify(self, rows: Sequence[Sequence[int]], adapter: Adapter) -> Tensor:
        """The logits of each row, by the adapter's head."""
        starts = torch.tensor([0, *map(len, rows[:-1])], device=self.device).cumsum(0)
        pooled = self.linear("pooler.dense", self.encode(rows, adapter)[starts], adapter)
        return _head(functional.gelu(pooled), adapter)

    def encode(self, rows: Sequence[Sequence[int]], adapter: Adapter) -> Tensor:
        layout = Layout.of([[len(row)] for row in rows], self.device)
        states = self.embed("deberta.embeddings.word_embeddings.weight", rows)
        states = self._norm("deberta.embeddings.LayerNorm", states)
        buckets = self._buckets(layout.cells.shape[2])
        mask = torch.where(layout.is_real, 0.0, -math.inf)[:, None, None]
        for number in range(self.config["num_hidden_layers"]):
            layer = f"deberta.encoder.layer.{number}"
            mixed = self._attention(number, states, layout, buckets, mask, adapter)
            states = self._added(f"{layer}.attention.output", states, mixed, adapter)
            inner = functional.gelu(self.linear(f"{layer}.intermediate.dense", states, adapter))
            states = self._added(f"{layer}.output", states, inner, adapter)
        return states

    def _attention(
        self,
        number: int,
        states: Tensor,
        layout: Layout,
        buckets: Tensor,
        mask: Tensor,
        adapter: Adapter,
    ) -> Tensor:
        """Disentangled: content attends to content and to position, and position to content."""
        queries, keys, values = (
            layout.spread(output, self.config["num_attention_heads"]).contiguous()
            for output in self.linears(_projections(number), states, adapter)
        )
        # Only the distances that rows of this length have.
        nearest, farthest = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        by_query, by_key = (table[..., nearest:farthest] for table in self._positions[number])
        scores = queries @ keys.mT
        places = (buckets - nearest).expand_as(scores)
        # As one product for each head, so that the tables are not copied for each row.
        scores += torch.einsum(_BY_DISTANCE, queries, by_key).gather(-1, places)
        scores += torch.einsum(_BY_DISTANCE, keys, by_query).gather(-1, places.mT).mT
        weights = mask.add(scores, alpha=(3 * queries.shape[-1]) ** -0.5).softmax(-1)
        return layout.gather(weights.to(values.dtype) @ values)

    @cached_property
    def _positions(self) -> list[list[Tensor]]:
        """Each layer's queries and keys of the distances, which no adapter changes."""
        table = self._norm(
            "deberta.encoder.LayerNorm", self._tables["deberta.encoder.rel_embeddings.weight"]
        )
        return [
            [
                output.view(len(table), self.config["num_attention_heads"], -1).permute(1, 2, 0)
                for output in self.linears(_projections(number)[:2], table, {})
            ]
            for number in range(self.config["num_hidden_layers"])
        ]

    def _buckets(self, length: int) -> Tensor:
        """The row of the table of distances for each query and key. Far ones share rows."""
        positions = torch.arange(length, device=self.device)
        offsets, count = positions[:, None] - positions, self.config["position_buckets"]
        near, distances = count // 2, offsets.abs()
        reach = math.log((self.config["max_position_embeddings"] - 1) / near)
        far = ((distances.clamp(min=1) / near).log() / reach * (near - 1)).ceil().long() + near
        buckets = torch.where(distances <= near, offsets, far * offsets.sign())
        return torch.clamp(buckets + count, 0, 2 * count - 1)


def _projections(number: int) -> list[str]:
    layer = f"deberta.encoder.layer.{number}.attention.self"
    return [f"{layer}.{part}_proj" for part in ("query", "key", "value")]


def _head(states: Tensor, adapter: Adapter) -> Tensor:
    weight, bias = adapter["head.weight"].float(), adapter["head.bias"].float()
    return functional.linear(states.float(), weight, bias)
