"""An instruction model that answers many requests at once, after one cached prompt."""

import math
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import TypeAlias

from torch import Tensor

from ownhand.models.device import Device
from ownhand.models.generating.chat import ChatFormat
from ownhand.models.generating.kept import Kept
from ownhand.models.generating.network import Network
from ownhand.progress import Checkpoint, unwatched

Tokens: TypeAlias = tuple[int, ...]
Steer: TypeAlias = Callable[[str, Sequence[str]], Sequence[float]]
"""Given the answer so far and the ways it may go on, the nats to add to each.

"" is its end, and minus infinity forbids a way. An answer with no way left is dropped.
"""

# Steering only reorders the tokens that were plausible anyway: those this near the best, in nats.
_PLAUSIBLE, _MOST_OPTIONS = 2.5, 12
_WAY_OUT = 7.0
"""How far below the best token another may be taken in place of those that are forbidden."""
_PROMPTS_KEPT, _REQUEST_TOKENS_KEPT = 2, 1500
_TOKENS_A_STEP = 48
"""Read between two checkpoints on the CPU."""
_CPU_ROWS, _GPU_ROWS = 16, 128
_SHARE_OF_GPU = 0.1


@dataclass(frozen=True)
class Prompt:
    instruction: str = field(repr=False)
    examples: Sequence[tuple[str, str]] = field(default=(), repr=False)
    """What was asked, and the answer."""
    is_public: bool = False
    """It holds no text of the user's, so the model's reading of it may be kept on disk."""


@dataclass(frozen=True)
class Request:
    text: str = field(repr=False)
    count: int = 1
    """Of answers. They share the reading of `text`."""
    temperature: float = 0.0
    most_tokens: int = 96
    """An answer that is not finished by then is dropped."""
    steer: Steer | None = field(default=None, repr=False)
    seed: int = 0
    """The answers depend on this, and not on what else is in the batch."""


@dataclass
class _Row:
    """The answers that have the same tokens so far, and so cost only as much as one."""

    number: int
    """Of its request."""
    randoms: list[Random]
    """One for each answer."""
    length: int
    """The tokens in its keys and values."""
    logits: Tensor
    tokens: Tokens = ()


class Generator:
    def __init__(self, folder: Path, device: Device, checkpoint: Checkpoint = unwatched) -> None:
        self._chat = ChatFormat(folder)
        self._network = Network(folder, device, checkpoint)
        self._device, self._kept = device, Kept(folder)
        self._prompts: OrderedDict[Tokens, Tensor] = OrderedDict()
        self._requests: OrderedDict[tuple[Tokens, Tokens], tuple[Tensor, Tensor]] = OrderedDict()

    def write(
        self, prompt: Prompt, requests: Sequence[Request], checkpoint: Checkpoint = unwatched
    ) -> list[list[str]]:
        """The answers to each request, without repeats."""
        answers = dict(self.stream(prompt, requests, checkpoint))
        return [answers[number] for number in range(len(requests))]

    def stream(
        self, prompt: Prompt, requests: Sequence[Request], checkpoint: Checkpoint = unwatched
    ) -> Iterator[tuple[int, list[str]]]:
        """Each request's number and answers, as soon as it has them all.

        A finished row makes room for the next request at once, so the batch stays full.
        """
        if not requests:
            return
        before, after = self._frame(prompt)
        shared = self._read_prompt(before, prompt.is_public, checkpoint)
        asked = [(*self._chat.encode(request.text), *after) for request in requests]
        room = max(len(a) + r.most_tokens for a, r in zip(asked, requests, strict=True))
        counts = [request.count for request in requests]
        capacity = min(max(self._most_rows(room), *counts), sum(counts))
        states = self._network.new_rows(capacity, room)
        waiting, rows, unfinished = deque(range(len(requests))), list[_Row](), list(counts)
        answers: list[dict[str, None]] = [{} for _ in requests]

        def report() -> None:
            checkpoint(1 - sum(unfinished) / sum(counts))

        while waiting or rows:
            while (
                waiting and sum(len(row.randoms) for row in rows) + counts[waiting[0]] <= capacity
            ):
                number = waiting.popleft()
                own = states[:, :, len(rows) : len(rows) + 1]
                logits = self._read_request(before, own, asked[number], report)
                seeds = (f"{requests[number].seed} {row}" for row in range(counts[number]))
                rows.append(_Row(number, [*map(Random, seeds)], len(asked[number]), logits))
            for place, row in reversed(list(enumerate(rows))):
                request, ways = requests[row.number], []
                for token, randoms in self._sample(row, request).items():
                    has_room = len(row.tokens) < request.most_tokens
                    if token is not None and token not in self._chat.stops and has_room:
                        ways.append(replace(row, randoms=randoms, tokens=(*row.tokens, token)))
                        continue
                    if token in self._chat.stops:
                        answers[row.number][self._chat.decode(row.tokens).strip()] = None
                    unfinished[row.number] -= len(randoms)
                _fork(rows, states, place, ways)
                if not unfinished[row.number]:
                    yield row.number, list(answers[row.number])
            report()
            if rows:
                self._decode_one_token(shared, states, rows)

    def _frame(self, prompt: Prompt) -> tuple[Tokens, list[int]]:
        """The instruction opens the first turn, since not every model has a system turn."""
        first, *others = [turn for example in prompt.examples for turn in example] or [""]
        opening = f"{prompt.instruction}\n\n{first}"
        before, after = self._chat.conversation([opening, *others] if others else [])
        return (*before, *self._chat.encode("" if others else opening)), after

    def _read_prompt(self, tokens: Tokens, is_public: bool, checkpoint: Checkpoint) -> Tensor:
        def read() -> Tensor:
            nothing, states = (self._network.new_rows(1, room) for room in (0, len(tokens)))
            self._prefill(nothing[:, :, 0], states, tokens, lambda: checkpoint(0.0))
            return states[:, :, 0]

        if tokens not in self._prompts:
            is_kept = is_public and self._device.is_cpu
            self._prompts[tokens] = self._kept.reading(tokens, read) if is_kept else read()
            if len(self._prompts) > _PROMPTS_KEPT:
                self._prompts.popitem(last=False)
        self._prompts.move_to_end(tokens)
        return self._prompts[tokens]

    def _read_request(
        self, prompt: Tokens, rows: Tensor, tokens: Tokens, report: Callable[[], object]
    ) -> Tensor:
        """Into the one row of `rows`. The latest readings are kept, for further answers to them."""
        if (prompt, tokens) not in self._requests:
            states = self._network.new_rows(1, len(tokens))
            logits = self._prefill(self._prompts[prompt], states, tokens, report)
            self._requests[prompt, tokens] = states, logits
        states, logits = self._requests[prompt, tokens]
        rows[..., : len(tokens), :] = states
        while sum(len(kept) for _, kept in self._requests) > _REQUEST_TOKENS_KEPT:
            self._requests.popitem(last=False)
        return logits

    def _prefill(
        self, shared: Tensor, states: Tensor, tokens: Sequence[int], report: Callable[[], object]
    ) -> Tensor:
        """Read `tokens` into the one row of `states`. Gives the logits of the next token."""
        steps = math.ceil(len(tokens) / (_TOKENS_A_STEP * self._device.batch_scale))
        width = math.ceil(len(tokens) / steps)
        for start in range(0, len(tokens), width):
            report()
            some = tokens[start : start + width]
            logits = self._network.read(shared, states, [some], [start])
        return logits[0, 0]

    def _decode_one_token(self, shared: Tensor, states: Tensor, rows: Sequence[_Row]) -> None:
        tokens, lengths = [row.tokens[-1:] for row in rows], [row.length for row in rows]
        logits = self._network.read(shared, states[:, :, : len(rows)], tokens, lengths)
        for row, own in zip(rows, logits[:, 0], strict=True):
            row.logits, row.length = own, row.length + 1

    def _sample(self, row: _Row, request: Request) -> Mapping[int | None, list[Random]]:
        """The row's answers by their next token, which is None if every way on is forbidden."""
        logits, ids = (part.tolist() for part in row.logits.topk(_MOST_OPTIONS))
        pushes: Sequence[float] = [0.0] * len(ids)
        if request.steer:
            near = [
                token
                for token, logit in zip(ids, logits, strict=True)
                if logit > logits[0] - _WAY_OUT
            ]
            pushes = request.steer(self._chat.decode(row.tokens), [*map(self._chat.piece, near)])
        options = [own for own in zip(ids, logits, pushes, strict=False) if own[2] > -math.inf]
        if not options:
            return {None: row.randoms}
        plausible = [own for own in options if own[1] >= options[0][1] - _PLAUSIBLE]
        tokens: list[int] = [token for token, _, _ in plausible]
        scores = [logit + push for _, logit, push in plausible]
        if not request.temperature:
            return {tokens[scores.index(max(scores))]: row.randoms}
        weights = [math.exp((score - max(scores)) / request.temperature) for score in scores]
        drawn: defaultdict[int | None, list[Random]] = defaultdict(list)
        for random in row.randoms:
            drawn[random.choices(tokens, weights)[0]].append(random)
        return drawn

    def _most_rows(self, room: int) -> int:
        if self._device.is_cpu:
            return _CPU_ROWS
        budget = _SHARE_OF_GPU * self._device.free_gigabytes * 2**30
        return min(int(budget / (room * self._network.bytes_for_each_token)), _GPU_ROWS)


def _fork(rows: list[_Row], states: Tensor, place: int, ways: Sequence[_Row]) -> None:
    """Put `ways` for the row at `place`. The rows in use are always the first ones."""
    for way in ways[1:]:
        states[:, :, len(rows), :, : way.length] = states[:, :, place, :, : way.length]
        rows.append(way)
    if ways:
        rows[place] = ways[0]
        return
    last = rows.pop()
    if place < len(rows):
        rows[place] = last
        states[:, :, place, :, : last.length] = states[:, :, len(rows), :, : last.length]
