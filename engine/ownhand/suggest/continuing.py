"""Writes on from a draft. A base language model goes on with a text, and does not obey it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random

import numpy as np

from ownhand.errors import InputError
from ownhand.models.vocabulary import TokenArray
from ownhand.progress import Checkpoint, each, stages, unwatched
from ownhand.style.features import Floats
from ownhand.suggest.adapted import Adapted, likeliest
from ownhand.suggest.guidance import pushes
from ownhand.suggest.prompt import Prompt
from ownhand.suggest.ranking import ranked
from ownhand.suggest.suggestion import has_word, subject_of, unfinished
from ownhand.suggest.voice import Voice
from ownhand.text.edits import Edit, apply_edits
from ownhand.text.language import everyday_words
from ownhand.text.sentences import sentences

_MOST_SENTENCES = {"sentence": 1, "paragraph": 4}
_CANDIDATES = 4
_SAMPLED_AMONG = 30
_TEMPERATURE = 0.85
_LEAD_CHARACTERS = 300


@dataclass(frozen=True)
class Manner:
    most_tokens: int = 48
    stops_at_sentence: bool = True
    may_end_line: bool = False
    guidance: float = 1.0
    """The regressor's weight."""


@dataclass
class Ending:
    prompt: Prompt
    noise: np.random.Generator = field(repr=False)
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
    """Up to `count` sentences."""
    # A common word is taken for finished, or "it is" could become "it isnt".
    first = " " * (unfinished(prefix).strip().lower() in everyday_words())
    text = (first + sampled_on(adapted, prefix + first, count, random, checkpoint)).rstrip()
    return text if adapted.voice.limits.allows(prefix, text) else ""


def revised(prefix: str, added: str, voice: Voice, rewrite: Callable[[str], Sequence[Edit]]) -> str:
    """`added` with those edits of `rewrite` that fall within it, unless they break a limit."""
    if not added.strip():
        return added
    lead = prefix[-_LEAD_CHARACTERS:]
    edits = (edit for edit in rewrite(lead + added) if edit.span.start >= len(lead))
    text = apply_edits(added, (edit.shifted(-len(lead)) for edit in edits))
    return text if voice.limits.allows(prefix, text) else added


def sampled_on(
    adapted: Adapted, prefix: str, count: int, random: Random, checkpoint: Checkpoint = unwatched
) -> str:
    """Each sentence is, of several, the one that owes most to the draft."""
    added = ""
    for number, turn in each(range(count), checkpoint):
        stage = stages(turn, sampling=9, ranking=1)
        prompt = adapted.prompt(prefix + added, subject_of(prefix))
        manner = Manner(may_end_line=count == 1 or number >= count / 2)
        texts = [
            ending.added
            for ending in sampled(
                adapted, [prompt] * _CANDIDATES, random, manner, stage["sampling"]
            )
        ]
        whole = [sentence for text in texts if (sentence := _first_sentence(text))]
        best = ranked(adapted.model, prompt, whole or texts, stage["ranking"])[0]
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
    model = adapted.model
    endings = [Ending(own, np.random.default_rng(random.getrandbits(32))) for own in prompts]
    columns = zip(*(prompt.tokens[:-1] for prompt in prompts), strict=False)
    stem = [column[0] for column in takewhile(lambda column: len({*column}) == 1, columns)]
    stage = stages(checkpoint, reading=1, writing=4)
    branches = model.branch(stem, stage["reading"])
    chunks = [prompt.tokens[len(stem) :] for prompt in prompts]
    room = model.window - len(stem) - sum(map(len, chunks))
    for step in range(min(manner.most_tokens, room // len(prompts))):
        stage["writing"](step / manner.most_tokens)
        live = [branch for branch, chunk in enumerate(chunks) if chunk]
        if not live:
            break
        logs = branches.extend(chunks)
        options = [_options(adapted, endings[b], logs[b][-1], manner.may_end_line) for b in live]
        questions = [
            (endings[b].prompt.before + endings[b].text, [model.pieces[t] for t in tokens])
            for b, (tokens, _) in zip(live, options, strict=True)
        ]
        chunks = [[] for _ in prompts]
        guided = pushes(questions, adapted.voice.vector, manner.guidance)
        for branch, (tokens, scores), push in zip(live, options, guided, strict=True):
            ending = endings[branch]
            is_drawn = _draw(adapted, ending, tokens, scores + push)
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
    return best, logs[best] / _TEMPERATURE


def _draw(adapted: Adapted, ending: Ending, tokens: TokenArray, scores: Floats) -> bool:
    """Add a token that the limits allow. False if there is none."""
    # An exponential race samples without replacement. Each token has its own luck, so with one
    # seed two ways of scoring part only where they disagree.
    luck = ending.noise.standard_exponential(len(adapted.model.pieces), np.float32)[tokens]
    for token in tokens[np.argsort(np.log(luck + 1e-30) - scores)].tolist():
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
