"""FLAN-T5's forward pass. All the rows that answer one source share its encoding."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ownhand.models.network import Adapter, Layout, Network

START, END, UNKNOWN = 0, 1, 2
_POSITIONS = "block.0.layer.0.SelfAttention.relative_attention_bias.weight"


@dataclass(frozen=True)
class Memory:
    """The sources, as the decoder attends to them."""

    keys: list[Tensor]
    values: list[Tensor]
    mask: Tensor

    def of(self, sources: slice) -> "Memory":
        keys, values = ([own[sources] for own in side] for side in (self.keys, self.values))
        return Memory(keys, values, self.mask[sources])


class Past:
    """The decoder's keys and values so far, once for each token, however many rows share it."""

    def __init__(self, room: int, device: torch.device) -> None:
        self._room, self._used, self._layers = room, 0, list[Tensor]()
        self.rows = torch.empty(1, 0, dtype=torch.long, device=device)
        """[rows, positions]: where each row's tokens are kept."""

    def extend(self, parents: Sequence[int]) -> None:
        """Each new row is one of the last step's, and a token. At first there is only row 0."""
        start, self._used = self._used, self._used + len(parents)
        if self._used > self._room:
            more, self._room = 2 * self._used - self._room, 2 * self._used
            self._layers = [functional.pad(own, (0, 0, 0, 0, 0, more)) for own in self._layers]
        new = torch.arange(start, self._used, device=self.rows.device)
        self.rows = torch.cat([self.rows[list(parents)], new[:, None]], 1)

    def attend(self, layer: int, projected: Sequence[Tensor], bias: Tensor) -> Tensor:
        """For the queries, keys and values of the new tokens, which are kept."""
        queries, *new = (own.float().view(len(own), bias.shape[1], -1) for own in projected)
        if layer == len(self._layers):
            self._layers.append(queries.new_empty(2, self._room, *queries.shape[1:]))
        seen = []
        for kept, own in zip(self._layers[layer], new, strict=True):
            kept[self._used - len(own) : self._used] = own
            seen.append(kept.index_select(0, self.rows.flatten()).unflatten(0, self.rows.shape))
        keys, values = seen
        # With one query to a row, plain products are twice as fast as matrix products.
        weights = (keys.mul_(queries[:, None]).sum(-1) + bias[0, :, 0].T).softmax(1)
        return torch.sum(values.mul_(weights[..., None]), 1).flatten(1)


class T5(Network):
    @staticmethod
    def is_linear(name: str) -> bool:
        return not any(part in name for part in ("shared", "embed_tokens", "attention_bias"))

    def encode(self, sources: Sequence[Sequence[int]], adapter: Adapter) -> Memory:
        layout = Layout.of([[len(source)] for source in sources], self.device)
        mask = torch.where(layout.is_real, 0.0, -math.inf)[:, None]
        bias = self._position_bias("encoder", 0, layout.cells.shape[2]) + mask[:, None]
        states = self.embed("shared.weight", sources)
        for number in range(self.config["num_layers"]):
            block = f"encoder.block.{number}.layer"
            states = states + self._self_attention(f"{block}.0", states, layout, bias, adapter)
            states = states + self._feed_forward(f"{block}.1", states, adapter)
        states = self._norm("encoder.final_layer_norm", states)
        layers = range(self.config["num_decoder_layers"])
        names = [f"decoder.block.{number}.layer.1.EncDecAttention" for number in layers]
        keys, values = (
            [heads[:, 0].contiguous() for heads in self._heads(parts, states, layout, adapter)]
            for parts in ([f"{name}.{part}" for name in names] for part in "kv")
        )
        return Memory(keys, values, mask)

    def decode(
        self,
        tokens: Sequence[int],
        layout: Layout,
        memory: Memory,
        adapter: Adapter,
        past: Past | None = None,
    ) -> Tensor:
        """The logits of what follows each token."""
        end = past.rows.shape[1] if past else layout.cells.shape[2]
        bias = self._position_bias("decoder", end - 1 if past else 0, end)
        states = self.embed("shared.weight", [tokens])
        # One source is asked by the distinct tokens alone, and not by every cell of the grid.
        asking = Layout.of([[len(tokens)]], self.device) if len(memory.mask) == 1 else layout
        for number in range(self.config["num_decoder_layers"]):
            block = f"decoder.block.{number}.layer"
            states = states + self._self_attention(
                f"{block}.0", states, layout, bias, adapter, past, number
            )
            states = states + self._cross_attention(number, states, asking, memory, adapter)
            states = states + self._feed_forward(f"{block}.2", states, adapter)
        states = self._norm("decoder.final_layer_norm", states)
        return self.linear("lm_head", states, adapter).float()

    def losses(
        self,
        sources: Sequence[Sequence[int]],
        targets: Sequence[Sequence[Sequence[int]]],
        adapter: Adapter,
    ) -> Tensor:
        """The surprisal of each token of each source's targets: [sources, rows, positions]."""
        rows = [row for group in targets for row in group]
        layout = Layout.of([[len(row) for row in group] for group in targets], self.device)
        given = [token for row in rows for token in [START, *row][: len(row)]]
        logits = self.decode(given, layout, self.encode(sources, adapter), adapter)
        wanted = torch.tensor([token for row in rows for token in row], device=self.device)
        return functional.cross_entropy(logits, wanted, reduction="none")[layout.cells].where(
            layout.is_real, 0.0
        )

    def _self_attention(
        self,
        layer: str,
        states: Tensor,
        layout: Layout,
        bias: Tensor,
        adapter: Adapter,
        past: Past | None = None,
        number: int = 0,
    ) -> Tensor:
        states, name = self._norm(f"{layer}.layer_norm", states), f"{layer}.SelfAttention"
        parts = [f"{name}.{part}" for part in "qkv"]
        if past:
            mixed = past.attend(number, self.linears(parts, states, adapter), bias)
        else:
            queries, keys, values = self._heads(parts, states, layout, adapter)
            mixed = layout.gather(_attend(queries, keys, values, bias))
        return self.linear(f"{name}.o", mixed, adapter)

    def _cross_attention(
        self, number: int, states: Tensor, layout: Layout, memory: Memory, adapter: Adapter
    ) -> Tensor:
        layer = f"decoder.block.{number}.layer.1"
        states = self._norm(f"{layer}.layer_norm", states)
        # The rows of a source ask as one long row, so that its keys are not copied.
        (queries,) = self._heads([f"{layer}.EncDecAttention.q"], states, layout, adapter)
        queries = queries.transpose(1, 2)
        mixed = _attend(
            queries.flatten(2, 3), memory.keys[number], memory.values[number], memory.mask
        )
        gathered = layout.gather(mixed.unflatten(2, queries.shape[2:4]).transpose(1, 2))
        return self.linear(f"{layer}.EncDecAttention.o", gathered, adapter)

    def _feed_forward(self, layer: str, states: Tensor, adapter: Adapter) -> Tensor:
        states, name = self._norm(f"{layer}.layer_norm", states), f"{layer}.DenseReluDense"
        gate, inner = self.linears([f"{name}.wi_0", f"{name}.wi_1"], states, adapter)
        return self.linear(f"{name}.wo", _gelu(gate) * inner, adapter)

    def _heads(
        self, layers: Sequence[str], states: Tensor, layout: Layout, adapter: Adapter
    ) -> list[Tensor]:
        outputs = self.linears(layers, states, adapter)
        return [layout.spread(output.float(), self.config["num_heads"]) for output in outputs]

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, epsilon = self._tables[f"{name}.weight"], self.config["layer_norm_epsilon"]
        return functional.rms_norm(states, weight.shape, weight, epsilon).to(self.dtype)

    def _position_bias(self, stack: str, start: int, end: int) -> Tensor:
        """For the queries from `start` to `end`. Near distances have a bucket each."""
        positions = torch.arange(end, device=self.device)
        offsets = positions - positions[start:, None]
        is_encoder = stack == "encoder"
        count = self.config["relative_attention_num_buckets"] // (2 if is_encoder else 1)
        near, farthest = count // 2, self.config["relative_attention_max_distance"]
        distances = offsets.abs()
        far = near + (distances.clamp(min=1) / near).log() / math.log(farthest / near) * near
        buckets = torch.where(distances < near, distances, far.long().clamp(max=count - 1))
        table = self._tables[f"{stack}.{_POSITIONS}"]
        if is_encoder:
            return table[buckets + count * (offsets > 0)].permute(2, 0, 1)[None]
        return table[buckets].permute(2, 0, 1).masked_fill(offsets > 0, -math.inf)[None]


def _gelu(inputs: Tensor) -> Tensor:
    """GELU's tanh form, by a sigmoid: torch's own takes twice as long on the CPU."""
    inputs = inputs.float()
    return (inputs * inputs).mul_(0.0713548163).add_(1.5957691216).mul(inputs).sigmoid_() * inputs


def _attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    # Torch's fused attention is several times slower on the CPU, for rows as short as these.
    return (queries @ keys.mT + bias).softmax(-1) @ values
