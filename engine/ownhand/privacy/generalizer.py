"""The trained generalizer: it reads a post with its details marked, and writes only stand-ins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import regex
from torch import Tensor

from ownhand.models.generation import Row, generate
from ownhand.models.memo import Memo
from ownhand.models.t5 import T5, UNKNOWN
from ownhand.privacy import arithmetic
from ownhand.privacy.choosing import Candidates, choose
from ownhand.privacy.leaks.clue import TAKEN
from ownhand.privacy.stand_in_guard import StandInGuard
from ownhand.privacy.stand_ins import Slots
from ownhand.progress import Checkpoint, each, stages, unwatched
from ownhand.text.sentences import count_words, passages
from ownhand.text.surrogates import without_surrogates

NOTHING = "none"
"""What it writes to leave a detail out."""

_MOST_WORDS, _MOST_SLOTS, _LONGEST = 300, 24, 16
_FORKS = ((0, 0), (1, 1), (1, 2), (2, 1), (3, 1))
"""For each row of a slot: at which uncertain step it leaves the best token, and for which."""
_UNCERTAIN = -3.5
_PLAIN = str.maketrans({"[": "(", "]": ")", "“": '"', "”": '"', "‘": "'", "…": "...", "–": "-"})


@dataclass(frozen=True)
class Source:
    text: str
    """Such as `I told [1 person: Sandra] [2 date: on June 15 = next day] that it was frayed.`"""
    slots: range


def sources(slots: Slots) -> Iterator[Source]:
    """The stretches of the text that have slots."""
    text, first, start = slots.blotted, 0, 0
    every = [slot.span for slot in slots.slots]
    for end in _ends(text):
        while first < len(every) and every[first].start < end:
            last = first
            while last < min(len(every), first + _MOST_SLOTS) and every[last].start < end:
                last += 1
            pieces, position = [], start
            for number in range(first, last):
                slot, hint = slots.slots[number], arithmetic.hint(slots.amounts[number])
                words = slot.words(text).translate(_PLAIN) + (f" = {hint}" if hint else "")
                pieces += [text[position : slot.span.start].translate(_PLAIN)]
                pieces += [f"[{number - first + 1} {slot.tag.label}: {words}]"]
                position = slot.span.end
            stop = min(end, every[last].start) if last < len(every) else end
            pieces += [text[position:stop].translate(_PLAIN)]
            yield Source(_one_line("".join(pieces)), range(first, last))
            first, start = last, position
        start = max(start, end)


def source_tokens(network: T5, source: Source) -> list[int]:
    return [token for token in network.tokenizer.encode(source.text).ids if token != UNKNOWN]


def slot_token(network: T5, number: int) -> int:
    """A row begins with the number of its slot, so that all are written at once."""
    return int(network.tokenizer.encode(str(number + 1)).ids[0])


class Generalizer:
    """Its `network` is asked for only once a text has a detail, since it is slow to load."""

    def __init__(self, network: Callable[[], T5], guard: StandInGuard) -> None:
        self._network, self._guard = network, guard
        self._memo = Memo[Source, list[Candidates]](size=256)

    def stand_ins(self, slots: Slots, checkpoint: Checkpoint = unwatched) -> list[str | None]:
        """For each slot; None where none is sound."""
        stage = stages(checkpoint, writing=7, guarding=3)
        candidates = self.candidates(slots, stage["writing"])
        return choose(slots, candidates, self._guard, stage["guarding"])

    def candidates(self, slots: Slots, checkpoint: Checkpoint = unwatched) -> list[Candidates]:
        found = list[Candidates]()
        for source, share in each([*sources(slots)], checkpoint):
            # The same words get the same answer, wherever in a text they stand.
            source = replace(source, slots=range(len(source.slots)))
            found += self._memo.ask([source], partial(self._write, checkpoint=share), 1)[0]
        return found

    def _write(self, asked: Sequence[Source], checkpoint: Checkpoint) -> list[list[Candidates]]:
        (source,) = asked
        network, count = self._network(), len(source.slots) * len(_FORKS)
        uncertain = [0] * count

        def next_tokens(rows: Sequence[Row], scores: Tensor) -> Iterator[int]:
            best = scores.topk(3)
            for row, tokens, values in zip(
                rows, best.indices.tolist(), best.values.tolist(), strict=True
            ):
                slot, fork = divmod(row.number, len(_FORKS))
                if not row.tokens:
                    yield slot_token(network, slot)
                    continue
                (step, rank), is_uncertain = _FORKS[fork], values[1] > _UNCERTAIN
                uncertain[row.number] += is_uncertain
                is_fork = is_uncertain and uncertain[row.number] == step
                yield tokens[rank if is_fork and values[rank] > _UNCERTAIN else 0]

        tokens, adapter = source_tokens(network, source), network.adapter("generalizer")
        (rows,) = generate(
            network,
            adapter,
            [tokens],
            count,
            _LONGEST,
            lambda *step: [*next_tokens(*step)],
            checkpoint,
        )
        found: list[dict[str, float]] = [{} for _ in source.slots]
        for row in (row for row in rows if row.is_finished and UNKNOWN not in row.tokens):
            words = network.tokenizer.decode(row.tokens[1:]).strip()
            own = found[row.number // len(_FORKS)]
            own["" if words.lower() == NOTHING else words] = sum(row.log_probabilities[1:])
        return [[*found]]


def _ends(text: str) -> Iterator[int]:
    """Of stretches of whole sentences, as long as the model reads well."""
    size = 0
    for passage in passages(text):
        if size and size + count_words(passage.of(text)) > _MOST_WORDS:
            yield passage.start
            size = 0
        size += count_words(passage.of(text))
    yield len(text)


def _one_line(text: str) -> str:
    """T5 has no line break, and a string without spaces can be of any length."""
    text = regex.sub(r"\s*[\r\n]\s*", " / ", without_surrogates(text))
    return " ".join(
        regex.sub(r"(?<=[^][]{40})[^][]+", "", word)
        for word in regex.sub(f"{TAKEN}+", "(removed)", text).split()
    )
