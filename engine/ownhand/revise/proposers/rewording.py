"""The rewriter writes several wordings of each piece, and the guard keeps the better ones."""

import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from ownhand.progress import Checkpoint
from ownhand.revise import explain
from ownhand.revise.aims import Aim
from ownhand.revise.candidate import REWORDING, Candidate, same_words
from ownhand.revise.changes import commonest, spliced
from ownhand.revise.guard.facts import loses_rare_word
from ownhand.revise.guard.judgement import OFFERED, REFUSED, Judgement
from ownhand.revise.guard.judging import Guard
from ownhand.revise.proposers.last_run import LastRun, Pieces
from ownhand.revise.proposers.own_server import OwnServer
from ownhand.revise.rewriter import Request, Rewriter
from ownhand.revise.settings import Settings
from ownhand.revise.steering import Draw, Steering
from ownhand.style.habits.contractions import nouns_uncontracted
from ownhand.text.edits import Edit
from ownhand.text.revision import Partial


@dataclass(frozen=True)
class Round:
    draws: Sequence[Draw]
    enough: int = 1
    """A piece is left out of it once so many of its wordings are sure, and in other words."""
    splices: bool = False
    """Whether the changes of its wordings are then tried one by one, and the sure ones together."""


_CLOSE = ("edited", "relaxed")
_FIRST = (
    *(Draw(voice, style=1.0, fidelity=0.5, novelty=0.5) for voice in _CLOSE),
    *(Draw(voice, style=2.5, novelty=1.5) for voice in _CLOSE),
    *(Draw(voice, style=1.5, fidelity=0.5) for voice in ("careful", "casual")),
)
_SECOND = tuple(
    Draw(voice, style, fidelity=1.0, novelty=1.0, temperature=0.7)
    for voice in _CLOSE
    for style in (0.0, 1.5)
)
_CAUTIOUS = tuple(
    Draw(voice, style, fidelity, temperature=0.3)
    for voice in _CLOSE
    for style, fidelity in ((0.0, 1.5), (1.5, 1.5))
)
_FREE = tuple(
    Draw(voice, style=1.5, fidelity=0.5, novelty=1.0, temperature=0.5)
    for voice in (*_CLOSE, "plain", "plain", "careful", "casual")
)
PLANS: Mapping[str, Sequence[Round]] = {
    "balanced": (Round(_FIRST, splices=True), Round(_SECOND, splices=True)),
    "thorough": (Round((*_FIRST, *_FREE), splices=True), Round(_SECOND, 2, splices=True)),
    "rephrase": (Round((*_FIRST, *_FREE)), Round(_CAUTIOUS, enough=3)),
}
_MOST_CHANGES = 8
_ROUND_SHARE = 0.7
"""Of the time that is left, roughly, that a round takes unless it is the last."""


class _HurriedError(Exception):
    pass


@dataclass(frozen=True)
class Rewording:
    rewriter: Rewriter
    guard: Guard
    plan: Sequence[Round]
    steering: Steering
    aim: Aim
    settings: Settings
    seed: int
    last_run: LastRun
    server: OwnServer | None = None
    shared: Collection[int] = ()
    """The sites that the server may read."""

    def propose(self, pieces: Pieces, checkpoint: Checkpoint) -> list[Candidate]:
        """All that may be offered. Fewer may be applied unasked."""
        work = _Work(self, pieces, self.last_run.recall(pieces), checkpoint)
        with suppress(_HurriedError):
            for number in range(len(self.plan)):
                work.draw(number)
            if self.server:
                work.consult(self.server)
            self.last_run.keep(pieces, work.found)
        return [candidate for own in work.found for candidate in own]


@dataclass
class _Work:
    setup: Rewording
    pieces: Pieces
    recalled: Mapping[int, list[Candidate]]
    checkpoint: Checkpoint
    done: float = 0.0
    began: float = field(default_factory=time.monotonic)
    judged: dict[tuple[int, str], Judgement] = field(default_factory=dict)
    """By site and wording."""

    @cached_property
    def found(self) -> list[list[Candidate]]:
        return [self.recalled.get(site, []) for site in range(len(self.pieces))]

    def draw(self, number: int) -> None:
        setup, turn = self.setup, self.setup.plan[number]
        requests = {
            site: Request(piece.source, turn.draws, setup.steering, setup.seed + number)
            for site, (_, piece) in enumerate(self.pieces)
            if site not in self.recalled and self._sure_wordings(site) < turn.enough
        }
        sites = list(requests)
        is_last = number + 1 == len(setup.plan) and not setup.shared
        advance = self._advancing(1 if is_last else _ROUND_SHARE)
        for index, wordings in setup.rewriter.write([*requests.values()], advance):
            self._guard(site := sites[index], wordings)
            if turn.splices and self._sure_wordings(site) < turn.enough:
                self._splice(site, wordings)
            self._report()

    def consult(self, server: OwnServer) -> None:
        pieces = {n: self.pieces[n][1] for n in self.setup.shared if n not in self.recalled}
        for site, wordings in server.write(pieces, self.setup.seed, self._advancing(1)):
            self._guard(site, wordings, f" Written by {server.model}, on your own server.")
            self._report()

    def _splice(self, site: int, wordings: Sequence[str]) -> None:
        source = self.pieces[site][1].source
        alone = {e: spliced(source, [e]) for e in commonest(source, wordings, _MOST_CHANGES)}
        self._guard(site, [*alone.values()])
        judged = {edit: self.judged.get((site, new), REFUSED) for edit, new in alone.items()}
        sure = sorted((e for e in alone if judged[e].is_sure), key=lambda e: judged[e].doubt)
        self._guard(site, [spliced(source, sure[:count]) for count in (len(sure), 3, 2)])

    def _advancing(self, share: float) -> Checkpoint:
        """For a step that takes `share` of what is left."""
        start = self.done

        def advance(done: float) -> None:
            self.done = start + (1 - start) * share * done
            self._pause(done)

        return advance

    def _sure_wordings(self, site: int) -> int:
        sure = (own for own in self.found[site] if own.is_sure)
        return len({same_words(own.new) for own in sure if own.has_other_words})

    def _guard(self, site: int, wordings: Sequence[str], credit: str = "") -> None:
        text, piece = self.pieces[site]
        if is_toward := self.setup.aim.direction > 0:
            wordings = [nouns_uncontracted(piece.source, own) for own in wordings]
        others = dict.fromkeys(own for own in wordings if own != piece.source)
        new = [own for own in others if (site, own) not in self.judged and piece.fits(own)]
        judgements = self.setup.guard.judge([(piece.source, own) for own in new], self._pause)
        old = piece.restored(piece.source)
        for written, judgement in zip(new, judgements, strict=True):
            if not is_toward and loses_rare_word(piece.source, written):
                judgement = judgement.warier()
            self.judged[site, written], wording = judgement, piece.restored(written)
            if judgement.doubt <= OFFERED and wording != old:
                reason = explain.rewording_reason(self.setup.aim, old, wording) + credit
                edit = Edit(piece.span, wording, REWORDING, reason)
                self.found[site].append(
                    Candidate(text, site, (edit,), (old,), wording, "", judgement)
                )

    def _report(self) -> None:
        if on_piece := self.setup.settings.on_piece:
            safest = (min(own, key=lambda c: c.judgement.doubt) for own in self.found if own)
            edits = (c.edits[0] for c in safest if not c.text and c.is_sure)
            pace = (time.monotonic() - self.began) / max(self.done, 0.01)
            on_piece(Partial(tuple(edits), pace * (1 - self.done)))

    def _pause(self, _: float) -> None:
        self.checkpoint(self.done)
        if self.setup.settings.is_hurried:
            raise _HurriedError
