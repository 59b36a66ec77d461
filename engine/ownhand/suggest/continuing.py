"""Writes on from a draft. A base language model goes on with a text, and does not obey it."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np

from ownhand.errors import InputError
from ownhand.models.vocabulary import TokenArray
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.style.features import Floats
from ownhand.suggest.adapted import Adapted, Prompt, likeliest
from ownhand.suggest.guidance import pushes
from ownhand.suggest.suggestion import has_word, unfinished
from ownhand.suggest.voice import Voice
from ownhand.text.edits import Edit, apply_edits
from ownhand.text.language import everyday_words
from ownhand.text.sentences import sentences

_MOST_SENTENCES = {"sentence": 1, "paragraph": 4}
_SENTENCE_TOKENS = 48
_SAMPLED_AMONG = 30
_LEAST_SHARE = 0.25
"""Of the likeliest token's chance (min-p). Guidance cannot bring in one that is less likely."""
_TEMPERATURE = 0.45
GUIDANCE = 0.7
_FREE_WORDS, _URGE_TO_END = 4, 0.25
"""After so many words, each further one favours a full stop by so many nats."""
_ECHO_TOKENS, _ECHO_COST = 4, 4.0
"""A token that would repeat a run of the draft loses so many nats."""
_STOPS = (*".!?…",)
_LEAD_CHARACTERS = 300


def sentences_in(length: str) -> int:
    if length not in _MOST_SENTENCES:
        raise InputError(f"Unknown length {length!r}. Choose from: {', '.join(_MOST_SENTENCES)}.")
    return _MOST_SENTENCES[length]


def continuation(
    adapted: Adapted,
    prefix: str,
    count: int,
    random: Random,
    show: Callable[[str], object] | None = None,
    checkpoint: Checkpoint = unwatched,
) -> str:
    """Up to `count` sentences. `show` gets the whole words so far, each time that they grow."""
    # A common word is taken for finished, or "it is" could become "it isnt".
    first = " " * (unfinished(prefix).strip().lower() in everyday_words())
    prompt, stage = adapted.prompt(prefix + first), stages(checkpoint, reading=1, writing=3)
    adapted.model.read_repeatably(prompt.tokens, stage["reading"])
    room = min(count * _SENTENCE_TOKENS, adapted.model.window - len(prompt.tokens))
    added = shown = ""
    for step, text in zip(range(room), drawn(adapted, prompt, random, count), strict=False):
        stage["writing"](step / room)
        added, is_ended, _ = (first + text).partition("\n")
        spans = [span for span in sentences(added) if has_word(span.of(added))]
        # Only the start of the next sentence shows that one is over.
        if is_ended or len(spans) > count:
            added = added[: spans[:count][-1].end] if spans else ""
            break
        if show and (words := added.rpartition(" ")[0]).strip() != shown.strip():
            show(shown := words)
    return added.rstrip() if adapted.voice.limits.allows(prefix, added) else ""


def drawn(
    adapted: Adapted, prompt: Prompt, random: Random, count: int = 1, guidance: float = GUIDANCE
) -> Iterator[str]:
    """The text to append, a token longer each time. Its line may end within `count` sentences."""
    model, noise = adapted.model, np.random.default_rng(random.getrandbits(32))
    tokens, text, typed = list[int](), "", len(prompt.typed)
    while True:
        options, scores = _options(adapted, prompt, tokens, text, count)
        question = prompt.before + text, [model.pieces[token] for token in options]
        scores += pushes([question], adapted.voice.vector, guidance)[0]
        # An exponential race samples without replacement. Each token has its own luck, so with one
        # seed two ways of scoring part only where they disagree.
        luck = noise.standard_exponential(len(model.pieces), np.float32)[options]
        for token in options[np.argsort(np.log(luck + 1e-30) - scores)].tolist():
            text = model.decode([*tokens, token])
            if adapted.voice.limits.allows(prompt.draft, text[typed:]):
                break
        else:
            return
        tokens.append(token)
        yield text[typed:]


def _options(
    adapted: Adapted, prompt: Prompt, tokens: Sequence[int], text: str, count: int
) -> tuple[TokenArray, Floats]:
    """The tokens that may follow `text`, which starts with the typed word, and their scores."""
    model, owed, added = adapted.model, prompt.typed[len(text) :], text[len(prompt.typed) :]
    chances = model.next_probabilities([*prompt.tokens, *tokens])
    options = likeliest(model.vocabulary.agreeing(owed), chances, _SAMPLED_AMONG)
    if owed and (whole := [t for t in options if len(model.pieces[t]) >= len(owed)]):
        # Spelling a word out in short tokens would hide how unlikely its rest is.
        options = np.array(whole)
    spans = sentences(added)
    if has_word(added) and len(spans) > count // 2:
        options = np.append(options, model.vocabulary.line_ends)
    logs = np.log(chances[options] + 1e-30)
    written = [*model.encode(prompt.before), *tokens]
    runs = zip(*(written[start:] for start in range(_ECHO_TOKENS)), strict=False)
    echoes = [last for *start, last in runs if start == written[1 - _ECHO_TOKENS :]]
    logs[np.isin(options, echoes)] -= _ECHO_COST
    overdue = max(len(spans[-1].of(added).split()) - _FREE_WORDS, 0) if spans else 0
    if not added.endswith(_STOPS):
        is_stop = [model.pieces[token].startswith((*_STOPS, "\n")) for token in options]
        logs[is_stop] += _URGE_TO_END * overdue
    # The unlikely stay as a last resort, for when the limits refuse all the others.
    is_unlikely = logs < logs.max(initial=-np.inf) + np.log(_LEAST_SHARE)
    return options, logs / _TEMPERATURE - 100 * is_unlikely.astype(np.float32)


def revised(prefix: str, added: str, voice: Voice, rewrite: Callable[[str], Sequence[Edit]]) -> str:
    """`added` with those edits of `rewrite` that fall within it, unless they break a limit."""
    if not added.strip():
        return added
    lead = prefix[-_LEAD_CHARACTERS:]
    edits = (edit for edit in rewrite(lead + added) if edit.span.start >= len(lead))
    text = apply_edits(added, (edit.shifted(-len(lead)) for edit in edits))
    return text if voice.limits.allows(prefix, text) else added
