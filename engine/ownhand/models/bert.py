"""The forward pass of BERT (Devlin et al. 2019), which RoBERTa shares."""

from collections.abc import Sequence
from functools import cached_property

from torch import Tensor
from torch.nn import functional

from ownhand.models.network import Encoder, Layout

_WORDS = "embeddings.word_embeddings.weight"
_HEAD_WIDTH = 64


class Bert(Encoder):
    """LUAR's configuration leaves the sizes to its own code, so they are read from the weights."""

    @staticmethod
    def is_linear(name: str) -> bool:
        return ".layer." in name

    @property
    def most_tokens(self) -> int:
        return len(self._tables[self._table("position")]) - self._first_position

    def encode(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """[tokens of all the rows, width]"""
        layout, first = Layout.of([[len(row)] for row in rows], self.device), self._first_position
        states = self.embed(self._table("word"), rows)
        states += self.embed(self._table("position"), [range(first, first + len(r)) for r in rows])
        states += self.embed(self._table("token_type"), [[0]])
        states = self._norm(f"{self._prefix}embeddings.LayerNorm", states)
        heads = self.config.get("num_attention_heads") or states.shape[1] // _HEAD_WIDTH
        for number in range(sum(name.endswith("intermediate.dense") for name in self.shapes)):
            layer = f"{self._prefix}encoder.layer.{number}"
            names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
            queries, keys, values = (
                layout.spread(output, heads)[:, 0] for output in self.linears(names, states, {})
            )
            seen = layout.is_real[:, None]
            mixed = functional.scaled_dot_product_attention(queries, keys, values, seen)[:, None]
            states = self._added(f"{layer}.attention.output", states, layout.gather(mixed), {})
            inner = functional.gelu(self.linear(f"{layer}.intermediate.dense", states, {}))
            states = self._added(f"{layer}.output", states, inner, {})
        return states

    @cached_property
    def _prefix(self) -> str:
        (name,) = (name for name in self._tables if name.endswith(_WORDS))
        return name.removesuffix(_WORDS)

    @property
    def _first_position(self) -> int:
        """RoBERTa counts from after the padding token's number."""
        is_bert = self.config.get("model_type") == "bert"
        return 0 if is_bert else int(self.config.get("pad_token_id", 1)) + 1

    def _table(self, kind: str) -> str:
        return f"{self._prefix}embeddings.{kind}_embeddings.weight"
