"""The bundled style encoder: a bag of hashed n-grams of text whose content words are masked."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ownhand.style.features import Floats
from ownhand.style.views import Counts, unit_rows


class StyleEncoder(nn.Module):
    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.zeros(features, width))
        self.offset = nn.Parameter(torch.zeros(width))

    def forward(self, columns: Tensor, starts: Tensor, values: Tensor) -> Tensor:
        """Sparse rows in, [texts, width] unit vectors out."""
        bags = functional.embedding_bag(
            columns, self.embedding, starts, mode="sum", per_sample_weights=values
        )
        return functional.normalize((bags + self.offset).float(), dim=1)

    @torch.inference_mode()
    def encode(self, counts: Counts) -> Floats:
        rows, weights = unit_rows(counts), self.embedding
        columns, starts = (
            torch.from_numpy(part.astype(np.int64)).to(weights.device)
            for part in (rows.indices, rows.indptr[:-1])
        )
        values = torch.from_numpy(rows.data).to(weights.device, weights.dtype)
        vectors: Floats = self(columns, starts, values).cpu().numpy()
        return vectors
