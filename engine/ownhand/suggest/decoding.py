"""Turns the language model's next-token probabilities into words to offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import regex
import torch
from torch import Tensor

from ownhand.jobs import Job, stage
from ownhand.models.language_model import LanguageModel
from ownhand.suggest.prompt import Prompt
from ownhand.suggest.suggestion import Suggestion
from ownhand.text.sentences import sentences

_MOST_TOKENS = 8
_KEEP_GOING = 0.35  # Words after the first are added while they are together this likely.
_SENTENCE_TOKENS = 48
_SAMPLED_AMONG = 20
_TEMPERATURE = 0.7
_HAS_WORD = regex.compile(r"\w")
_CONTINUES_WORD = regex.compile(r"\w|['’]")


@dataclass(frozen=True)
class _Path:
    tokens: tuple[int, ...] = ()
    text: str = ""
    probability: float = 1.0


def suggestions(model: LanguageModel, prompt: Prompt, count: int) -> Job[list[Suggestion]]:
    """Follow each of the likeliest first tokens greedily."""
    first = yield from stage(_options(model, prompt, _Path()), 0.0, 0.5)
    found: dict[str, Suggestion] = {}
    for rank, token in enumerate(first.topk(count + 2).indices.tolist()):
        if len(found) == count or first[token] == 0:
            break
        job = _complete(model, prompt, _extended(model, _Path(), token, first))
        suggestion = yield from stage(
            job, 0.5 + rank / (2 * count + 4), 0.5 + (rank + 1) / (2 * count + 4)
        )
        if suggestion.text.strip():
            found.setdefault(suggestion.text, suggestion)
    return sorted(found.values(), key=lambda suggestion: -suggestion.confidence)


def continuation(model: LanguageModel, prompt: Prompt, random: Random) -> Job[str]:
    """Sample up to the end of a sentence."""
    path = _Path()
    for step in range(_SENTENCE_TOKENS):
        job = _options(model, prompt, path)
        options = yield from stage(job, step / _SENTENCE_TOKENS, (step + 1) / _SENTENCE_TOKENS)
        best = options.topk(_SAMPLED_AMONG)
        weights = (best.values.double() ** (1 / _TEMPERATURE)).tolist()
        path = _extended(model, path, random.choices(best.indices.tolist(), weights)[0], options)
        added = path.text[len(prompt.typed) :]
        complete = [span for span in sentences(added)[:-1] if _HAS_WORD.search(span.of(added))]
        if complete:
            return added[: complete[0].end]
    return path.text[len(prompt.typed) :].rstrip("\ufffd")


def _complete(model: LanguageModel, prompt: Prompt, path: _Path) -> Job[Suggestion]:
    """Finish the word, then add more words while the model stays sure."""
    offered = Suggestion("", 0.0)
    for step in range(_MOST_TOKENS + len(prompt.typed)):
        job = _options(model, prompt, path)
        options = yield from stage(job, step / (step + 1), (step + 1) / (step + 2))
        token = int(options.argmax())
        added = path.text[len(prompt.typed) :]
        if "\n" in added:
            break
        is_word_end = not (
            _CONTINUES_WORD.match(model.pieces[token]) or added.endswith(("'", "’", "\ufffd"))
        )
        if added.strip() and is_word_end:
            if offered.text and path.probability < _KEEP_GOING * offered.confidence:
                break
            offered = Suggestion(added, offered.confidence or path.probability)
            is_unsure = path.probability * options[token] < _KEEP_GOING * offered.confidence
            if is_unsure or added[-1] in ".!?":
                break
        path = _extended(model, path, token, options)
    return offered


def _options(model: LanguageModel, prompt: Prompt, path: _Path) -> Job[Tensor]:
    """The probability of each next token that agrees with what has been typed."""
    probabilities = (yield from model.next_probabilities([*prompt.tokens, *path.tokens])).clone()
    probabilities[model.special] = 0
    probabilities[len(model.pieces) :] = 0
    if owed := prompt.typed[len(path.text) :]:
        allowed = _agreeing(model.pieces, owed)
        narrowed = torch.zeros_like(probabilities)
        narrowed[allowed] = probabilities[allowed] + 1e-30
        probabilities = narrowed if allowed else probabilities
    return probabilities / probabilities.sum()


def _agreeing(pieces: Sequence[str], owed: str) -> list[int]:
    return [
        token
        for token, piece in enumerate(pieces)
        if piece and (piece.startswith(owed) or owed.startswith(piece))
    ]


def _extended(model: LanguageModel, path: _Path, token: int, options: Tensor) -> _Path:
    tokens = (*path.tokens, token)
    return _Path(tokens, model.decode(tokens), path.probability * float(options[token]))
