"""What the trained models share: frozen weights, adapters on them, and tokens without padding."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from ownhand.models import int8
from ownhand.models.device import Device
from ownhand.models.loading import loading
from ownhand_resources import ROOT

Adapter: TypeAlias = Mapping[str, Tensor]
"""LoRA (Hu et al. 2021): `LAYER.down` and `LAYER.up` for each layer that it changes."""
_LARGE_TABLE = 10**6


def read_adapter(file: Path) -> dict[str, Tensor]:
    stored = load_file(file)
    names = (name for name in stored if not name.endswith(".scale"))
    return {name: stored[name].float() * stored.get(f"{name}.scale", 1) for name in names}


def write_adapter(adapter: Adapter, file: Path) -> None:
    """In 8-bit integers, with a scale for each matrix, so that all fit in the wheel."""
    stored = {name: weight.detach().float().cpu() for name, weight in adapter.items()}
    for name in (name for name in adapter if name.endswith((".down", ".up"))):
        stored[f"{name}.scale"] = scale = stored[name].abs().max().clamp(min=1e-12) / 127
        stored[name] = (stored[name] / scale).round().to(torch.int8)
    save_file(stored, file)


@dataclass(frozen=True)
class Layout:
    """Linear layers read a flat list of tokens, and attention a grid: sources, rows, positions."""

    cells: Tensor
    """The token in each cell. Padding holds any."""
    tokens: Tensor
    """A cell of each token, in the flattened grid."""
    is_real: Tensor

    @classmethod
    def of(cls, lengths: Sequence[Sequence[int]], device: torch.device) -> "Layout":
        """For rows of these lengths, each source having as many."""
        sizes = torch.tensor(lengths, device=device)
        is_real = torch.arange(max(map(max, lengths)), device=device) < sizes[..., None]
        cells = (is_real.flatten().cumsum(0) - 1).clamp(min=0).view_as(is_real)
        return cls(cells, is_real.flatten().nonzero()[:, 0], is_real)

    def spread(self, flat: Tensor, heads: int) -> Tensor:
        """[tokens, width] as [sources, rows, heads, positions, width of a head]."""
        grid = flat.index_select(0, self.cells.flatten())
        return grid.view(*self.cells.shape, heads, -1).transpose(2, 3)

    def gather(self, grid: Tensor) -> Tensor:
        """The inverse of `spread`."""
        return grid.transpose(2, 3).flatten(3).flatten(0, 2).index_select(0, self.tokens)


class Network:
    """Base weights. Each call names its adapter, so that all adapters share one copy.

    On the CPU the weights are 8-bit integers. A `dtype` asks for that instead, as training must.
    """

    def __init__(self, folder: Path, device: Device, dtype: torch.dtype | None = None) -> None:
        self._is_int8 = dtype is None and device.is_cpu and int8.is_supported()
        self.dtype = torch.float32 if self._is_int8 else dtype or device.batch_dtype
        self.device, self.batch_scale = device.target, device.batch_scale
        self.shapes: dict[str, torch.Size] = {}
        """Of each linear layer: outputs, inputs."""
        self._weights: dict[str, Any] = {}
        self._tables: dict[str, Tensor] = {}
        self._adapters: dict[str, Adapter] = {}
        with loading(folder):
            self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._read(folder / "model.safetensors")
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        # A special token's name in a text stays text.
        self.tokenizer.encode_special_tokens = True

    @staticmethod
    def is_linear(name: str) -> bool:
        raise NotImplementedError

    def adapter(self, name: str) -> Adapter:
        """One of those that ship with Ownhand."""
        if name not in self._adapters:
            weights = read_adapter(ROOT / "adapters" / f"{name}.safetensors")
            self._adapters[name] = {
                key: w.to(self.device, self.dtype) for key, w in weights.items()
            }
        return self._adapters[name]

    def linears(self, layers: Sequence[str], inputs: Tensor, adapter: Adapter) -> list[Tensor]:
        """The outputs of several layers that read the same inputs."""
        inputs, results = inputs.to(self.dtype), []
        rounded = int8.Inputs(inputs) if self._is_int8 else None
        for layer in layers:
            weight = self._weights[layer]
            outputs = weight.times(rounded) if rounded else functional.linear(inputs, weight)
            if (down := adapter.get(f"{layer}.down")) is not None:
                outputs.addmm_(functional.linear(inputs, down), adapter[f"{layer}.up"].T)
            if (bias := self._tables.get(f"{layer}.bias")) is not None:
                outputs.add_(bias.to(self.dtype))
            results.append(outputs)
        return results

    def linear(self, layer: str, inputs: Tensor, adapter: Adapter) -> Tensor:
        return self.linears([layer], inputs, adapter)[0]

    def embed(self, table: str, rows: Sequence[Sequence[int]]) -> Tensor:
        # The table stays in its file, from which only the rows in use are read.
        tokens = torch.tensor([token for row in rows for token in row])
        return self._tables[table][tokens].to(self.device, torch.float32)

    def _read(self, file: Path) -> None:
        for name, mapped in load_file(file).items():
            if mapped.dim() != 2 or not self.is_linear(name):
                is_large = mapped.numel() > _LARGE_TABLE
                self._tables[name] = mapped if is_large else mapped.to(self.device, copy=True)
                continue
            # Mapped anew: the pages of a file that stays mapped count as our memory.
            with safe_open(file, "pt") as opened:
                self._keep(name.removesuffix(".weight"), opened.get_tensor(name))

    def _keep(self, layer: str, weight: Tensor) -> None:
        self.shapes[layer] = weight.shape
        self._weights[layer] = (
            int8.Weight(weight) if self._is_int8 else weight.to(self.device, self.dtype)
        )


class Encoder(Network):
    """What BERT's descendants share: a layer's output is added to its input, and then normed."""

    def _added(self, name: str, states: Tensor, inputs: Tensor, adapter: Adapter) -> Tensor:
        added = states + self.linear(f"{name}.dense", inputs, adapter)
        return self._norm(f"{name}.LayerNorm", added)

    def _norm(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self._tables[f"{name}.{part}"].float() for part in ("weight", "bias"))
        epsilon = self.config.get("layer_norm_eps", 1e-5)
        return functional.layer_norm(states.float(), weight.shape, weight, bias, epsilon)
