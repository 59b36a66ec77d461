"""Attention for many rows that go on from one prompt, whose keys and values are kept once."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor


@dataclass(frozen=True)
class Step:
    """One pass over the network. Each row reads tokens after the prompt and what it read before."""

    prompt: Tensor
    """[layers, keys and values, shared heads, tokens, head size]"""
    rows: Tensor
    """[layers, keys and values, rows, shared heads, room, head size], written to in place."""
    places: Tensor
    """[rows, tokens]: where in its row each token goes."""
    end: int
    """One past the last of `places`."""

    def bias(self, window: int | None) -> Tensor:
        """[rows, 1, 1, tokens, keys]: minus infinity on each key that a token must not see."""
        keys = torch.arange(-self.prompt.shape[3], self.end, device=self.places.device)
        behind = self.places[:, None, None, :, None] - keys
        is_hidden = (behind < 0) | (behind >= window) if window else behind < 0
        return torch.where(is_hidden, -torch.inf, 0.0)


def attend(
    module: Any,
    queries: Tensor,
    keys: Tensor,
    values: Tensor,
    attention_mask: None,
    *,
    step: Step,
    scaling: float | None = None,
    sliding_window: int | None = None,
    softcap: float | None = None,
    **unused: Any,
) -> tuple[Tensor, None]:
    """As transformers calls it: [rows, heads, tokens, size] to [rows, tokens, heads, size]."""
    count, heads, width, size = queries.shape
    shared, known = keys.shape[1], step.prompt.shape[3]
    prompt_keys, prompt_values = step.prompt[module.layer_idx]
    own_keys, own_values = step.rows[module.layer_idx, :, :, :, : step.end]
    places = step.places[:, None, :, None].expand_as(keys)
    own_keys.scatter_(2, places, keys)
    own_values.scatter_(2, places, values)

    # The heads that share their keys are read as further tokens of one head.
    grouped = (queries * (scaling or size**-0.5)).reshape(count, shared, -1, size)
    on_prompt = torch.einsum("rhqd,hkd->rhqk", grouped, prompt_keys)
    scores = torch.cat([on_prompt, grouped @ own_keys.mT], 3).float()
    if softcap:
        scores = torch.tanh(scores / softcap) * softcap
    scores.view(count, shared, -1, width, known + step.end).add_(step.bias(sliding_window))
    weights = scores.softmax(3).to(values.dtype)
    found = torch.einsum("rhqk,hkd->rhqd", weights[..., :known], prompt_values)
    found = found + weights[..., known:] @ own_values
    return found.reshape(count, heads, width, size).transpose(1, 2).contiguous(), None
