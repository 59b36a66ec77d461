"""A language model's scores for the two endings of a story, cached because they are slow."""

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ownhand.models.catalogue import lookup, require
from ownhand.models.device import choose_device
from ownhand.style.register.counting import Vector


class EndingScorer:
    """With the model that makes suggestions. `cache` is JSON Lines, and holds no text."""

    def __init__(self, cache: Path) -> None:
        self._cache, self._entry, self._device = cache, lookup("suggest"), choose_device()
        lines = cache.read_text(encoding="utf-8").splitlines() if cache.exists() else []
        self._known = dict(json.loads(line) for line in lines if line.endswith("]]]"))

    def scores(self, prefix: str, endings: Sequence[str]) -> Vector:
        """[endings, 2]: log p(ending | prefix) and log p(ending)."""
        key = hashlib.sha256(json.dumps([self._entry.title, prefix, endings]).encode()).hexdigest()
        if key not in self._known:
            self._known[key] = self._compute(prefix, endings)
            with self._cache.open("a", encoding="utf-8") as lines:
                lines.write(json.dumps([key, self._known[key]]) + "\n")
        return np.array(self._known[key])

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import transformers

        transformers.logging.disable_progress_bar()
        folder = require(self._entry)
        model = transformers.AutoModelForCausalLM.from_pretrained(folder, local_files_only=True)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
        return tokenizer, self._device.place(model)

    def _compute(self, prefix: str, endings: Sequence[str]) -> list[list[float]]:
        """In one pass: each ending sees the whole prefix, or only the token that starts it."""
        tokenizer, model = self._loaded
        tokens = [tokenizer.bos_token_id, *tokenizer.encode(prefix, add_special_tokens=False)]
        stem, positions = len(tokens), list(range(len(tokens)))
        branches, readers, targets = [], list[int](), list[list[int]]()
        for ending in endings:
            for seen, text in ((stem, f" {ending}"), (1, ending)):
                own = tokenizer.encode(text, add_special_tokens=False)
                start, end = len(tokens), len(tokens) + len(own) - 1
                branches.append((seen, start, end))
                readers += [seen - 1, *range(start, end)]
                targets.append(own)
                tokens += own[:-1]
                positions += range(seen, seen + len(own) - 1)
        can_see = torch.ones(len(tokens), len(tokens), dtype=torch.bool).tril()
        for seen, start, end in branches:
            can_see[start:end, seen:start] = False
        device = self._device.target
        with torch.inference_mode():
            logits = model(
                torch.tensor([tokens], device=device),
                attention_mask=can_see[None, None].to(device),
                position_ids=torch.tensor([positions], device=device),
                logits_to_keep=torch.tensor(readers, device=device),
                use_cache=False,
            ).logits[0]
            parts = logits.float().log_softmax(1).split([len(own) for own in targets])
        sums = [float(p[range(len(own)), own].sum()) for p, own in zip(parts, targets, strict=True)]
        return [sums[start : start + 2] for start in range(0, len(sums), 2)]
