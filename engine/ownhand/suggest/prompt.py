"""What the language model reads: the writer's samples, then the draft."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ownhand.models.language_model import LanguageModel
from ownhand.suggest.suggestion import unfinished
from ownhand.text.surrogates import without_surrogates

_ONE_SAMPLE_CHARACTERS = 400
_DRAFT_CHARACTERS = 1500
_DRAFT_STRIDE = 500
_SEPARATOR = "\n\n"


@dataclass(frozen=True)
class Prompt:
    tokens: list[int] = field(repr=False)
    draft_start: int
    """Where the samples end in `tokens`."""
    before: str = field(repr=False)
    """The end of the draft, up to `typed`."""
    typed: str = field(repr=False)
    """The word being typed. It is left out of `tokens`, since half a word splits into odd ones."""

    @property
    def draft(self) -> str:
        return self.before + self.typed


def build_prompt(model: LanguageModel, context: Sequence[int], prefix: str) -> Prompt:
    # The draft's window moves in strides, so that most keystrokes keep the cache.
    start = max(0, len(prefix) - _DRAFT_CHARACTERS + _DRAFT_STRIDE) // _DRAFT_STRIDE * _DRAFT_STRIDE
    draft = without_surrogates(prefix[start:])
    typed = unfinished(draft)
    before = draft.removesuffix(typed)
    written = model.encode(before)[passage_room(model) - sample_room(model) :]
    return Prompt([model.start, *context, *written], 1 + len(context), before, typed)


def sample_room(model: LanguageModel) -> int:
    """In tokens. The passages and the draft share as many. A quarter is for what is written."""
    return model.window * 3 // 8


def passage_room(model: LanguageModel) -> int:
    return model.window // 16


def passage_tokens(model: LanguageModel, passages: Iterable[str]) -> list[int]:
    """Those that fit, and the first of them nearest to the draft."""
    tokens: list[int] = []
    for passage in passages:
        own = model.encode(passage + _SEPARATOR)
        if tokens and len(own) + len(tokens) > passage_room(model):
            break
        tokens = own[-passage_room(model) :] + tokens
    return tokens


def sample_tokens(model: LanguageModel, samples: Sequence[str], budget: int) -> list[int]:
    """The latest samples that fit. The starts of many teach more than the whole of a few."""
    tokens: list[int] = []
    longest = max(_ONE_SAMPLE_CHARACTERS, 4 * budget // max(len(samples), 1))
    for sample in reversed(samples):
        if len(tokens) >= budget:
            break
        text = sample.strip()
        if len(text) > longest:
            text = text[:longest].rpartition(" ")[0]
        tokens = model.encode(without_surrogates(text) + _SEPARATOR) + tokens
    return tokens[max(0, len(tokens) - budget) :]
