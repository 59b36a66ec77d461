"""Writes on from a draft, by sampling from the guided model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random

import numpy as np

from ownhand.errors import InputError
from ownhand.models.vocabulary import TokenArray
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.style.features import Floats
from ownhand.suggest.adapted import Adapted, likeliest
from ownhand.suggest.prompt import Prompt
from ownhand.suggest.ranking import ranked
from ownhand.suggest.suggestion import has_word, unfinished
from ownhand.text.language import everyday_words
from ownhand.text.sentences import sentences

_MOST_SENTENCES = {"sentence": 1, "paragraph": 4}
_CANDIDATES = 4
_SAMPLED_AMONG = 30
_TEMPERATURE = 0.85


@dataclass(frozen=True)
class Manner:
    most_tokens: int = 48
    stops_at_sentence: bool = True
    may_end_line: bool = False
    guidance: float = 0.4
    """Above that of a suggestion, which has to be the likeliest word, not the most telling."""


@dataclass
class Ending:
    prompt: Prompt
    tokens: list[int] = field(default_factory=list, repr=False)
    text: str = field(default="", repr=False)
    """From the start of the word that was being typed."""

    @property
    def added(self) -> str:
        return self.text[len(self.prompt.typed) :]


def sentences_in(length: str) -> int:
    if length not in _MOST_SENTENCES:
        raise InputError(f"Unknown length {length!r}. Choose from: {', '.join(_MOST_SENTENCES)}.")
    return _MOST_SENTENCES[length]


def continuation(
    adapted: Adapted, prefix: str, count: int, random: Random, checkpoint: Checkpoint = unwatched
) -> str:
    """Up to `count` sentences. Each is, of several, the one that owes most to the draft."""
    # A common word is taken for finished, or "it is" could become "it isnt".
    added = " " * (unfinished(prefix).strip().lower() in everyday_words())
    for number in range(count):
        start, middle, end = ((number + part) / count for part in (0, 0.9, 1))
        prompt = adapted.prompt(prefix + added)
        manner = Manner(may_end_line=count == 1 or number >= count / 2)
        texts = [
            ending.added
            for ending in sampled(
                adapted, [prompt] * _CANDIDATES, random, manner, part(checkpoint, start, middle)
            )
        ]
        whole = [sentence for text in texts if (sentence := _first_sentence(text))]
        best = ranked(adapted.model, prompt, whole or texts, part(checkpoint, middle, end))[0]
        added += best
        if not whole or not best.rstrip("\"”’')").endswith((*".!?…",)):
            break
    return added


def sampled(
    adapted: Adapted,
    prompts: Sequence[Prompt],
    random: Random,
    manner: Manner,
    checkpoint: Checkpoint = unwatched,
) -> list[Ending]:
    """One ending for each prompt, read together."""
    model, endings = adapted.model, [Ending(prompt) for prompt in prompts]
    columns = zip(*(prompt.tokens[:-1] for prompt in prompts), strict=False)
    stem = [column[0] for column in takewhile(lambda column: len({*column}) == 1, columns)]
    branches = model.branch(stem, part(checkpoint, 0.0, 0.2))
    chunks = [prompt.tokens[len(stem) :] for prompt in prompts]
    room = model.window - len(stem) - sum(map(len, chunks))
    for step in range(min(manner.most_tokens, room // len(prompts))):
        checkpoint(0.2 + 0.8 * step / manner.most_tokens)
        live = [branch for branch, chunk in enumerate(chunks) if chunk]
        if not live:
            break
        logs = branches.extend(chunks)
        options = [_options(adapted, endings[b], logs[b][-1], manner.may_end_line) for b in live]
        tokens, chances = zip(*options, strict=True)
        texts = [endings[b].prompt.before + endings[b].text for b in live]
        chunks = [[] for _ in prompts]
        guided = adapted.guided(texts, tokens, chances, manner.guidance)
        for branch, own, weights in zip(live, tokens, guided, strict=True):
            ending = endings[branch]
            is_drawn = _draw(adapted, ending, own, weights, random)
            if is_drawn and not (manner.stops_at_sentence and _first_sentence(ending.added)):
                chunks[branch] = ending.tokens[-1:]
    return endings


def _options(
    adapted: Adapted, ending: Ending, logs: Floats, may_end: bool
) -> tuple[TokenArray, Floats]:
    vocabulary = adapted.model.vocabulary
    owed = ending.prompt.typed[len(ending.text) :]
    best = likeliest(vocabulary.agreeing(owed), logs, _SAMPLED_AMONG)
    if len(whole := [t for t in best if len(vocabulary.pieces[t]) >= len(owed)]) and owed:
        # Spelling a word out in short tokens would hide how unlikely its rest is.
        best = np.array(whole)
    if may_end and has_word(ending.added):
        best = np.append(best, vocabulary.line_ends)
    return best, np.exp((logs[best] - logs[best].max(initial=-np.inf)) / _TEMPERATURE)


def _draw(
    adapted: Adapted, ending: Ending, tokens: TokenArray, chances: Floats, random: Random
) -> bool:
    """Add a token that the limits allow. False if there is none."""
    # In the order of an exponential race, which is sampling without replacement.
    times = [random.expovariate(1) / max(chance, 1e-30) for chance in chances.tolist()]
    for token in tokens[np.argsort(times)].tolist():
        text = adapted.model.decode([*ending.tokens, token])
        if adapted.voice.limits.allows(ending.prompt.draft, text[len(ending.prompt.typed) :]):
            ending.tokens, ending.text = [*ending.tokens, token], text
            return True
    return False


def _first_sentence(text: str) -> str:
    """Empty until it is over. The end of a line ends one too, for those who use no full stop."""
    line, is_ended, _ = text.partition("\n")
    complete = [span for span in sentences(line)[:-1] if has_word(span.of(line))]
    return line[: complete[0].end] if complete else line.rstrip() * bool(is_ended)
