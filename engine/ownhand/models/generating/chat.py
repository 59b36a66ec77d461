"""A model's own chat format, in which a user's text can never become a control token."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from tokenizers import Tokenizer

from ownhand.errors import ModelError
from ownhand.models.loading import loading
from ownhand.text.surrogates import without_surrogates

_SLOT = "\ue000"
# Some formats state the date. A fixed one lets a seed give the same result on any day.
_FIXED_DAY = "{%- macro strftime_now(form) -%}01 July 2025{%- endmacro -%}"


class ChatFormat:
    def __init__(self, folder: Path) -> None:
        from transformers import AutoTokenizer

        with loading(folder):
            self._full = AutoTokenizer.from_pretrained(folder, local_files_only=True)
            described = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
            self._plain = Tokenizer.from_str(json.dumps({**described, "added_tokens": []}))
        if not self._full.chat_template:
            raise ModelError(
                f"The model in {folder} has no chat template, so it is not an instruction model."
            )
        # Any control token ends an answer: the end of the turn, or the start of a thought.
        self.stops = frozenset(
            token
            for token, added in self._full.added_tokens_decoder.items()
            if added.content.strip()
        )
        self.piece = lru_cache(maxsize=None)(self._plain_piece)

    def conversation(self, turns: Sequence[str]) -> tuple[list[int], list[int]]:
        """The tokens before and after one more turn of the user's. `turns` begin with theirs."""
        messages = [
            {"role": ("user", "assistant")[number % 2], "content": _SLOT}
            for number in range(len(turns) + 1)
        ]
        rendered = self._full.apply_chat_template(
            messages,
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
            chat_template=_FIXED_DAY + self._full.get_chat_template(),
        )
        *frames, after = (
            self._full.encode(frame, add_special_tokens=False)
            for frame in str(rendered).split(_SLOT)
        )
        before = []
        for frame, turn in zip(frames, [*turns, ""], strict=True):
            before += [*frame, *self.encode(turn)]
        return before, after

    def encode(self, text: str) -> list[int]:
        return list(self._plain.encode(without_surrogates(text), add_special_tokens=False).ids)

    def decode(self, tokens: Sequence[int]) -> str:
        return str(self._plain.decode(list(tokens)))

    def _plain_piece(self, token: int) -> str:
        """What `token` adds to a text. Alone, some tokenizers would drop its space."""
        lead = self.encode(".")
        return "" if token in self.stops else self.decode([*lead, token]).partition(".")[2]
