"""Finds many single changes of a sentence for the price of a few whole wordings.

The rewriter is made to copy the source. Wherever it would as soon say something else, a branch
says that, and runs on only until it can rejoin the source.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torch import Tensor

from ownhand.models.generation import Decoder, Row
from ownhand.models.t5 import END
from ownhand.progress import Checkpoint
from ownhand.revise.rewriter import VOICES, Request, Rewriter

_OPTIONS, _UNLIKELIEST, _FLOOR = 8, -6.5, -4.0
"""A branch may begin with one of so many tokens, of at least this log probability, if steering
lifts it above the floor."""
_LONGEST, _MOST_SKIPPED = 7, 9
"""In tokens: what a branch may say, and leave out."""
_REJOIN, _NEXT_FEW, _FIDELITY = 2.0, 3, 1.5
"""In nats: how much less likely than its own next token the source's may be, for a branch to
rejoin; and the push on the next few tokens of the source."""
_TOKENS_FOR_EACH = 8


@dataclass
class _Branch(Row):
    copied: int = 0
    """How many tokens of the source it begins with, after that of its voice."""

    @property
    def own(self) -> list[int]:
        return self.tokens[1 + self.copied :]

    def followed_by(self, tokens: Sequence[int], copied: int = 0) -> "_Branch":
        said = [*self.tokens, *tokens]
        return _Branch(self.source, self.number, said, copied=self.copied + copied)


class Branching(Rewriter):
    """Each of its wordings differs from the source in one place."""

    def _rows(
        self, requests: Sequence[Request], sources: Sequence[Sequence[int]], checkpoint: Checkpoint
    ) -> list[list[Row]]:
        room = _TOKENS_FOR_EACH * sum(map(len, sources))
        decoder = Decoder(self.network, self.adapter, sources, room)
        decoder.scores([Row(source, 0) for source in range(len(sources))])
        live = [
            _Branch(source, number, [VOICES[draw.voice]])
            for source, request in enumerate(requests)
            for number, draw in enumerate(request.draws)
        ]
        found: list[list[Row]] = [[] for _ in sources]
        while live:
            checkpoint(len(live[0].tokens) / (len(sources[-1]) + _LONGEST + 1))
            following: dict[tuple[int, ...], _Branch] = {}
            for row, scores in zip(live, decoder.scores(live).cpu(), strict=True):
                source = sources[row.source]
                if row.own:
                    branches = _onward(row, source, scores)
                else:
                    branches = self._forks(row, source, scores, requests[row.source])
                for new in branches:
                    # Every voice copies, but one is enough for a branch.
                    voice = -1 if new.own else new.number
                    following.setdefault((new.source, voice, *new.tokens[1:]), new)
            live = [row for row in following.values() if not row.is_finished]
            for row in following.values():
                if row.is_finished and row.own:
                    found[row.source].append(row)
        return found

    def _forks(
        self, row: _Branch, source: Sequence[int], scores: Tensor, request: Request
    ) -> Iterator[_Branch]:
        yield row.followed_by([due := source[row.copied]], copied=1)
        logs, tokens = (own.tolist() for own in scores.topk(_OPTIONS))
        others = {t: log for log, t in zip(logs, tokens, strict=True) if log > _UNLIKELIEST}
        others.pop(due, None)
        if not others:
            return
        options, written = [self._text([t]) for t in (due, *others)], self._text(row.tokens[1:])
        draw = request.draws[row.number]
        copying, *pushes = request.steering.pushes(draw, request.source, written, options)
        for (token, log), push in zip(others.items(), pushes, strict=True):
            if log + push - copying > _FLOOR:
                yield row.followed_by([token])


def _onward(row: _Branch, source: Sequence[int], scores: Tensor) -> Iterator[_Branch]:
    """The branch with the rest of the source, or with one more token. Nothing if it runs on."""
    ahead = range(row.copied, min(row.copied + _MOST_SKIPPED, len(source) - 1))
    ways = {at + 1: float(scores[source[at + 1]]) for at in ahead if source[at] == row.tokens[-1]}
    logs, tokens = (own.tolist() for own in scores.topk(_OPTIONS))
    if ways and max(ways.values()) > logs[0] - _REJOIN:
        yield row.followed_by(source[max(ways, key=ways.__getitem__) :])
        return
    near = source[row.copied : row.copied + _NEXT_FEW]
    _, token = max((log + _FIDELITY * (t in near), t) for log, t in zip(logs, tokens, strict=True))
    is_near_end = len(source) - row.copied <= _MOST_SKIPPED
    if is_near_end if token == END else len(row.own) < _LONGEST:
        yield row.followed_by([token])
