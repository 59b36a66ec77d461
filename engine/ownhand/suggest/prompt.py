"""What the language model reads: the writer's samples, then the draft."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from ownhand.models.language_model import LanguageModel
from ownhand.text import identifiers

_SAMPLE_TOKENS = 768
_ONE_SAMPLE_CHARACTERS = 800
_DRAFT_CHARACTERS = 1500
_DRAFT_STRIDE = 500
_SEPARATOR = "\n\n"
_UNFINISHED = regex.compile(r"(?r)(?: ?[A-Za-z]{1,24}(?:['’][a-z]{0,3})?| )\Z")
_PRIVATE = (identifiers.EMAIL, identifiers.URL, identifiers.HANDLE, identifiers.LONG_NUMBER)


@dataclass(frozen=True)
class Prompt:
    tokens: list[int]
    draft_start: int
    """Where the samples end in `tokens`."""
    typed: str
    """The word being typed. It is left out of `tokens`, since half a word splits into odd ones."""


def build_prompt(model: LanguageModel, samples: Sequence[str], prefix: str) -> Prompt:
    # The draft's window moves in strides, so that most keystrokes keep the cache.
    start = max(0, len(prefix) - _DRAFT_CHARACTERS + _DRAFT_STRIDE) // _DRAFT_STRIDE * _DRAFT_STRIDE
    draft = prefix[start:].encode("utf-8", "replace").decode()
    unfinished = _UNFINISHED.search(draft)
    typed = unfinished[0] if unfinished else ""
    context = sample_tokens(model, samples, min(_SAMPLE_TOKENS, model.window * 3 // 8))
    written = model.encode(draft.removesuffix(typed))[-model.window // 2 :]
    return Prompt([model.start, *context, *written], 1 + len(context), typed)


def sample_tokens(model: LanguageModel, samples: Sequence[str], budget: int) -> list[int]:
    """The latest samples that fit, with nothing in them that must not be suggested."""
    tokens: list[int] = []
    for sample in reversed(samples):
        text = sample.strip()
        if len(text) > _ONE_SAMPLE_CHARACTERS and len(samples) > 2:
            text = text[:_ONE_SAMPLE_CHARACTERS].rpartition(" ")[0]
        text = text[: 8 * budget].encode("utf-8", "replace").decode()
        for pattern in _PRIVATE:
            text = pattern.sub("", text)
        tokens = model.encode(text + _SEPARATOR) + tokens
        if len(tokens) >= budget:
            break
    return tokens[-budget:]
