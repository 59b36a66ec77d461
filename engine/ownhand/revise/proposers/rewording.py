"""The model writes several wordings of each piece, and the guard keeps those that are sound."""

import math
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from ownhand.models.generator import Generator, Prompt, Request, Steer
from ownhand.progress import Checkpoint
from ownhand.revise import explain
from ownhand.revise.aims import Aim
from ownhand.revise.candidate import REWORDING, Candidate, same_words
from ownhand.revise.energy import Surprises
from ownhand.revise.guard import Guard
from ownhand.revise.guard.account import unaccounted
from ownhand.revise.pieces import Piece, cut, kept_spans
from ownhand.revise.proposers.last_run import LastRun, Pieces
from ownhand.revise.proposers.prompts import request
from ownhand.revise.proposers.splices import splice
from ownhand.revise.settings import Settings
from ownhand.revise.steering import Steering
from ownhand.revise.telling import telling_words, worth
from ownhand.revise.vocabulary import Vocabulary
from ownhand.style.word_rates import terms
from ownhand.text.edits import Edit
from ownhand.text.revision import Partial
from ownhand.text.sentences import count_words


@dataclass(frozen=True)
class Draw:
    count: int
    temperature: float
    novelty: float
    """See `Steering`."""
    enough: int = 1
    """A piece that has this many allowed wordings is not drawn for."""
    is_voiced: bool = True
    """Toward a writer, the prompt shows their voice. A strong one can derail every answer."""


@dataclass(frozen=True)
class Plan:
    draws: tuple[Draw, ...]
    is_offered: bool = False
    """The user reads each wording before taking one, so it need not be exact."""


DRAWS: Mapping[str, Plan] = {
    "quick": Plan(()),
    "balanced": Plan((Draw(2, 0.7, 1.5),)),
    "thorough": Plan((Draw(4, 0.8, 2.0), Draw(4, 1.0, 1.0, 3))),
    "rephrase": Plan(
        (
            Draw(5, 0.9, 2.0),
            Draw(4, 1.0, 1.0, 3, is_voiced=False),
            Draw(4, 0.7, 0.5, 3, is_voiced=False),
        ),
        is_offered=True,
    ),
}

_COPIED_RUN = 6
"""So many words in a row from an example of the prompt are a passage of it."""
_MOST_SURPRISE, _SURPRISE_A_WORD = 4.0, 0.1
"""In nats, over the source."""
_SPLICE_SURPRISE = 3.0
"""In nats. No model wrote a splice whole, so it must not read much worse than before."""
_FIRST_SHARE = 0.85
"""Of the time, roughly, that the first draw takes."""


class _HurriedError(Exception):
    pass


@dataclass(frozen=True)
class Rewording:
    generator: Generator
    prompt: Callable[[Draw, Checkpoint], Prompt]
    draws: Sequence[Draw]
    guard: Guard
    surprises: Surprises
    aim: Aim
    guide: Steer | None
    settings: Settings
    seed: int
    last_run: LastRun

    def propose(self, texts: Sequence[str], checkpoint: Checkpoint) -> Sequence[Candidate]:
        locked = self.settings.locked
        pieces = [(n, piece) for n, text in enumerate(texts) for piece in cut(text, locked)]
        return self.reword(pieces, checkpoint)

    def reword(self, pieces: Pieces, checkpoint: Checkpoint) -> list[Candidate]:
        work = _Work(self, pieces, self.last_run.recall(pieces), checkpoint)
        with suppress(_HurriedError):
            for number, draw in enumerate(self.draws):
                work.draw(number, draw)
            self.last_run.keep(pieces, work.allowed)
        return [candidate for own in work.allowed for candidate in own]


@dataclass
class _Work:
    setup: Rewording
    pieces: Pieces
    recalled: Mapping[int, list[Candidate]]
    checkpoint: Checkpoint
    done: float = 0.0
    tried: set[tuple[int, str]] = field(default_factory=set)
    example_runs: set[tuple[str, ...]] = field(default_factory=set)

    @cached_property
    def allowed(self) -> list[list[Candidate]]:
        return [self.recalled.get(site, []) for site in range(len(self.pieces))]

    def draw(self, number: int, draw: Draw) -> None:
        wanting = (site for site, own in enumerate(self.allowed) if len(own) < draw.enough)
        sites = [site for site in wanting if site not in self.recalled]
        if not sites:
            return
        requests = [self._request(self.pieces[site][1], number, draw) for site in sites]
        is_last = number + 1 == len(self.setup.draws)
        share = (1 - self.done) * (1 if is_last else _FIRST_SHARE)
        prompt = self.setup.prompt(draw, self._pause)
        self.example_runs.update(*(_runs(answer) for _, answer in prompt.examples))
        began, before = time.monotonic(), self.done
        size = sum(len(asked.text) for asked in requests)
        for index, answers in self.setup.generator.stream(prompt, requests, self._pause):
            self.allowed[sites[index]] += self._guarded(sites[index], answers)
            self.done += share * len(requests[index].text) / size
            pace = (time.monotonic() - began) / (self.done - before)
            self._report(pace * max(1 - self.done, 0))

    def _request(self, piece: Piece, number: int, draw: Draw) -> Request:
        aim, boldness = self.setup.aim, min(2 * self.setup.settings.strength, 1.5)
        novelty, affinity = boldness * draw.novelty, boldness * aim.direction
        rates, guide = aim.usage.words, self.setup.guide
        guard = self.setup.guard
        reading = guard.read(piece.source)
        vocabulary = Vocabulary(reading, guard.lemmas) if guard.is_exact else None
        unwanted = telling_words(reading, piece.kept, rates) if aim.direction < 0 else ()
        steering = Steering(piece.source, novelty, rates, affinity, guide, unwanted, vocabulary)
        seed = zlib.crc32(f"{self.setup.seed} {number} {piece.span.start}".encode())
        return request(piece, draw.count, draw.temperature, steering, seed, unwanted)

    def _guarded(self, site: int, answers: Sequence[str]) -> Iterator[Candidate]:
        text, piece = self.pieces[site]
        new = [answer for answer in answers if self._is_usable(site, piece, answer)]
        judgements = self.setup.guard.judge([(piece.source, answer) for answer in new], self._pause)
        doubts = {
            answer: judgement.doubt
            for answer, judgement in zip(new, judgements, strict=True)
            if judgement.objection is None and self._reads_well(piece, answer)
        }
        for answer, doubt in (doubts | self._spliced(site, answers, doubts)).items():
            old, wording = piece.restored(piece.source), piece.restored(answer)
            reason = explain.rewording_reason(self.setup.aim, old, wording)
            edit = Edit(piece.span, wording, REWORDING, reason)
            yield Candidate(text, site, (edit,), (old,), wording, doubt=doubt)

    def _spliced(
        self, site: int, answers: Sequence[str], allowed: Iterable[str]
    ) -> dict[str, float]:
        """The best of `allowed`, or the source, with what is sound in the others; and its doubt."""
        (_, piece), setup, doubts = self.pieces[site], self.setup, dict[str, float]()
        value = cache(partial(worth, setup.aim, piece.source))

        def is_sound(before: str, mixed: str) -> bool:
            """The cheapest check first. No model wrote a splice whole, so it has to be exact."""
            if not (
                self._is_usable(site, piece, mixed)
                and not unaccounted(setup.guard.read(before), setup.guard.read(mixed))
                and setup.guard.passes_rules(piece.source, mixed)
                and setup.surprises(before, [mixed])[0] <= _SPLICE_SURPRISE
                and self._reads_well(piece, mixed)
            ):
                return False
            (doubts[mixed],) = setup.guard.doubts([(piece.source, mixed)], self._pause)
            return math.isfinite(doubts[mixed])

        start = max((piece.source, *allowed), key=value)
        best = splice(start, answers, value, is_sound)
        return {} if best == start else {best: doubts[best]}

    def _reads_well(self, piece: Piece, wording: str) -> bool:
        """A word that is forced out can leave an odd one. Only a writer's voice may surprise."""
        most = _MOST_SURPRISE + _SURPRISE_A_WORD * count_words(piece.source)
        is_toward = self.setup.aim.direction > 0
        return is_toward or self.setup.surprises(piece.source, [wording])[0] <= most

    def _is_usable(self, site: int, piece: Piece, answer: str) -> bool:
        """New, on one line, with what is protected as it was, and with no passage of an example."""
        if (site, answer) in self.tried or same_words(answer) == same_words(piece.source):
            return False
        self.tried.add((site, answer))
        copied = (_runs(answer) - _runs(piece.source)) & self.example_runs
        locked = self.setup.settings.locked
        before, after = (
            sorted(span.of(text) for span in kept_spans(text, locked))
            for text in map(piece.restored, (piece.source, answer))
        )
        return before == after and not copied and piece.fits(answer)

    def _report(self, seconds_left: float) -> None:
        if on_piece := self.setup.settings.on_piece:
            safest = (min(own, key=lambda c: c.doubt) for own in self.allowed if own)
            on_piece(Partial(tuple(c.edits[0] for c in safest if not c.text), seconds_left))

    def _pause(self, _: float) -> None:
        self.checkpoint(min(self.done, 1))
        if self.setup.settings.is_hurried:
            raise _HurriedError


def _runs(text: str) -> set[tuple[str, ...]]:
    words = [term for term in terms(text) if term[0].isalnum()]
    return {tuple(words[at : at + _COPIED_RUN]) for at in range(len(words) - _COPIED_RUN + 1)}
