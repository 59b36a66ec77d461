"""Averages adapters of one task: `python -m research.average OUTPUT RANK ADAPTERS...`.

Runs that differ in their data or order err differently, so their mean errs less (Wortsman et al.
2022).
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from ownhand.models.network import Adapter, read_adapter, write_adapter


def average(adapters: Sequence[Adapter], rank: int) -> dict[str, Tensor]:
    """Each layer's mean change, cut to its `rank` strongest directions."""
    found = {}
    for name in {name for adapter in adapters for name in adapter}:
        own = [adapter for adapter in adapters if name in adapter]
        if name.startswith("head."):
            found[name] = torch.stack([adapter[name] for adapter in own]).mean(0)
        elif name.endswith(".down"):
            up = name.removesuffix("down") + "up"
            left, to_left = torch.linalg.qr(torch.cat([adapter[up] for adapter in own], 1))
            right, to_right = torch.linalg.qr(torch.cat([adapter[name] for adapter in own]).T)
            u, sizes, vh = torch.linalg.svd(to_left @ to_right.T / len(adapters))
            roots = sizes[:rank].sqrt()
            found[up] = (left @ u[:, :rank] * roots).contiguous()
            found[name] = (roots[:, None] * vh[:rank] @ right.T).contiguous()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.average")
    parser.add_argument("output", type=Path)
    parser.add_argument("rank", type=int)
    parser.add_argument("adapters", type=Path, nargs="+")
    options = parser.parse_args()
    write_adapter(average([*map(read_adapter, options.adapters)], options.rank), options.output)


if __name__ == "__main__":
    main()
