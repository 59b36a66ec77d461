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
from ownhand.suggest.ranking import ranked
from ownhand.suggest.suggestion import Suggestion
from ownhand.text.sentences import sentences

_MOST_TOKENS = 8
_KEEP_GOING = 0.35  # Words after the first are added while they are together this likely.
_SENTENCE_TOKENS = 48
_CANDIDATES = 4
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
    """Of several ways to end the sentence, the one that owes most to the draft."""
    endings = yield from stage(sampled_endings(model, prompt, random), 0.0, 0.9)
    return (yield from stage(ranked(model, prompt, endings), 0.9, 1.0))[0]


def sampled_endings(model: LanguageModel, prompt: Prompt, random: Random) -> Job[list[str]]:
    """Those that came to the end of a sentence, or else all of them, cut short."""
    yield from stage(model.next_probabilities(prompt.tokens), 0.0, 0.2)
    branches = model.fork(prompt.tokens[:-1])
    paths = dict.fromkeys(range(_CANDIDATES), _Path())
    chunks = [prompt.tokens[-1:]] * _CANDIDATES
    endings: list[str] = []
    for step in range(_SENTENCE_TOKENS):
        following = branches.extend(chunks)
        yield 0.2 + 0.8 * step / _SENTENCE_TOKENS
        chunks = [[] for _ in chunks]
        for branch, path in list(paths.items()):
            options = _allowed(model, prompt, path, following[branch][0].exp())
            best = options.topk(_SAMPLED_AMONG)
            weights = (best.values.double() ** (1 / _TEMPERATURE)).tolist()
            chunks[branch] = random.choices(best.indices.tolist(), weights)
            paths[branch] = _extended(model, path, chunks[branch][0], options)
            if ending := _first_sentence(paths[branch].text[len(prompt.typed) :]):
                endings.append(ending)
                chunks[branch] = []
                del paths[branch]
        if not paths:
            break
    return endings or [path.text[len(prompt.typed) :].rstrip("\ufffd") for path in paths.values()]


def _first_sentence(text: str) -> str:
    complete = [span for span in sentences(text)[:-1] if _HAS_WORD.search(span.of(text))]
    return text[: complete[0].end] if complete else ""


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
    probabilities = yield from model.next_probabilities([*prompt.tokens, *path.tokens])
    return _allowed(model, prompt, path, probabilities)


def _allowed(model: LanguageModel, prompt: Prompt, path: _Path, probabilities: Tensor) -> Tensor:
    """The probability of each next token that agrees with what has been typed."""
    probabilities = probabilities.clone()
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
