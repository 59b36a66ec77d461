"""Has the rewriter write on from a draft, with the writer's own samples as its examples.

An instruction model would rather answer a text than go on with it. So its answer is forced to begin
with the draft's last words, which leaves it in the middle of the writer's sentence.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from random import Random

import regex

from ownhand.models.generator import Generator, Prompt, Request
from ownhand.models.vocabulary import UNWRITABLE
from ownhand.progress import Checkpoint, unwatched
from ownhand.suggest.guidance import pushes
from ownhand.suggest.suggestion import has_word
from ownhand.suggest.voice import Voice
from ownhand.text.sentences import count_words, passages, sentences
from ownhand.text.surrogates import without_surrogates
from ownhand_resources import table, words

_OWN_EXAMPLES = 3
_EXAMPLE_WORDS = range(12, 41)
_DRAFT_CHARACTERS = 800
_LEAD = regex.compile(r"(?r)(?<!\S)(?:\S{1,24} ){0,3}\S{0,24}\Z")
_WORD = regex.compile(r"\p{L}+")
_QUESTION = regex.compile(r"\?\W*\Z")
_DOUBLED = regex.compile(r"  |[.!?][.!?,]")
"""Where the draft meets what is added."""
_TOKENS_A_SENTENCE, _TOKENS_OF_LEAD = 48, 24
_CHARACTERS_A_SENTENCE = 120
_TEMPERATURE = 0.7
_GUIDANCE = 0.3
"""The regressor's weight. It is below the small model's, since sense comes first here."""
_ECHO_WORDS = 5
_PART_OF_CHARACTER = "\ufffd"
_FORBIDDEN = -math.inf


def written_on(
    generator: Generator,
    voice: Voice,
    prefix: str,
    count: int,
    random: Random,
    checkpoint: Checkpoint = unwatched,
) -> str:
    """Up to `count` sentences. Nothing, if the model would not take up the draft, or might obey."""
    if not (draft := _as_shown(prefix)) or _ends_in_request(draft):
        return ""
    steering = _Steering(voice, prefix, draft, _lead(draft), count)
    request = Request(
        _asked(draft),
        temperature=_TEMPERATURE,
        most_tokens=_TOKENS_OF_LEAD + count * _TOKENS_A_SENTENCE,
        steer=steering,
        seed=random.getrandbits(32),
    )
    # The steering holds the text, since the generator drops an answer that it did not end itself.
    generator.write(prompt_for(voice), [request], lambda _: checkpoint(steering.done))
    added = steering.added.rstrip()
    over = _sentence_ends(added)[:count]
    is_cut = len(over) == count or (over and not added.endswith((*".!?…",)))
    return (added[: over[-1]] if is_cut else added) if has_word(added) else ""


def prompt_for(voice: Voice) -> Prompt:
    """The same for every draft, so that the model reads it once."""
    wording = table("suggest")["continue"]
    turns = zip_longest(*(_examples(samples) for samples, _ in voice.writers))
    own = [*islice(filter(None, chain.from_iterable(turns)), _OWN_EXAMPLES)]
    examples = [*wording["examples"][len(own) :], *own[::-1], *wording["orders"]]
    answered = [(_asked(draft), _lead(draft) + rest) for draft, rest in examples]
    return Prompt(wording["instruction"], answered, is_public=not own)


def _examples(samples: Sequence[str]) -> Iterator[tuple[str, str]]:
    """From each sample, the latest first: the start of a passage, and the rest of it."""
    for sample in reversed(samples):
        text = " ".join(passages(sample)[0].of(sample).split())
        fitting = [s.end for s in sentences(text) if count_words(text[: s.end]) in _EXAMPLE_WORDS]
        if fitting:
            parts = text[: fitting[-1]].split()
            cut = len(parts) * 2 // 5
            yield " ".join(parts[:cut]), " " + " ".join(parts[cut:])


def _as_shown(prefix: str) -> str:
    """The end of the draft, on one line. It ends in a space if the draft does."""
    parts = without_surrogates(prefix[-_DRAFT_CHARACTERS:]).split()
    whole = parts[len(prefix) > _DRAFT_CHARACTERS and len(parts) > 1 :]
    return " ".join(whole) + " " * (bool(whole) and prefix[-1].isspace())


def _ends_in_request(draft: str) -> bool:
    """Whatever its prompt, the model tends to answer a question or an order that comes last."""
    last = sentences(draft)[-1].of(draft).lower()
    said = (word for word in _WORD.findall(last) if word not in words("suggest", "order_openers"))
    return bool(_QUESTION.search(last)) or next(said, "") in words("suggest", "order_verbs")


def _lead(draft: str) -> str:
    found = _LEAD.search(draft)
    return found[0] if found and found[0] else draft[-24:]


def _asked(draft: str) -> str:
    form: str = table("suggest")["continue"]["request"]
    return form.format(draft.rstrip(), _lead(draft).rstrip())


def _sentence_ends(text: str) -> list[int]:
    """Of those that another follows."""
    return [span.end for span in sentences(text)[:-1] if has_word(span.of(text))]


@dataclass
class _Steering:
    """Holds one answer to the draft's last words, and then to the limits."""

    voice: Voice
    prefix: str = field(repr=False)
    draft: str = field(repr=False)
    lead: str = field(repr=False)
    count: int
    added: str = field(default="", repr=False)
    """What the answer has after `lead`, so far."""

    @property
    def done(self) -> float:
        return min(len(self.added) / (self.count * _CHARACTERS_A_SENTENCE), 1.0)

    def __call__(self, written: str, options: Sequence[str]) -> list[float]:
        if written.startswith(self.lead):
            self.added = written[len(self.lead) :]
        if len(_sentence_ends(self.added)) >= self.count:
            return [_FORBIDDEN] * len(options)
        before = self.draft.removesuffix(self.lead) + written
        (found,) = pushes([(before, options)], self.voice.vector, _GUIDANCE)
        return [
            push if self._allows(written, option) else _FORBIDDEN
            for option, push in zip(options, found.tolist(), strict=True)
        ]

    def _allows(self, written: str, option: str) -> bool:
        text = written + option
        if not option:
            is_paragraph_short = self.count > 1 and not _sentence_ends(self.added)
            return has_word(self.added) and not is_paragraph_short
        if not text.startswith(self.lead):
            # A character of several bytes, such as an emoji, takes several tokens.
            whole = text.rstrip(_PART_OF_CHARACTER)
            owed = self.lead[len(whole) :]
            return self.lead.startswith(whole) and (whole == text or not owed[:1].isascii())
        added = text[len(self.lead) :]
        if UNWRITABLE.search(added) or _DOUBLED.match(self.lead[-1] + added):
            return False
        last = added.lower().split()[-_ECHO_WORDS:]
        is_echo = len(last) == _ECHO_WORDS and " ".join(last) in self.draft.lower()
        return not is_echo and self.voice.limits.allows(self.prefix, added)
