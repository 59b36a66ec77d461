"""The rewriter writes several wordings of each piece, and the guard keeps the better ones."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from ownhand.progress import Checkpoint, each
from ownhand.revise import explain
from ownhand.revise.aims import Aim
from ownhand.revise.candidate import REWORDING, Candidate, same_words
from ownhand.revise.changes import commonest, spliced
from ownhand.revise.guard.facts import loses_rare_word
from ownhand.revise.guard.judgement import OFFERED, REFUSED, Judgement
from ownhand.revise.guard.judging import Guard
from ownhand.revise.proposers.last_run import LastRun, Pieces
from ownhand.revise.proposers.own_server import OwnServer
from ownhand.revise.proposers.retouching import DRAWS, Retouching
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
_LATER_ROUND, _RETOUCHING = 0.4, (1.6, 0.9)
"""About how long they take, beside the first round. Retouching goes over what it has changed
once more, since new changes have become possible there."""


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
    retouching: Retouching | None = None

    def propose(self, pieces: Pieces, checkpoint: Checkpoint) -> list[Candidate]:
        """All that may be offered. Fewer may be applied unasked."""
        work = _Work(self, pieces, self.last_run.recall(pieces), checkpoint)
        steps: list[Callable[[Checkpoint], None]]
        steps = [partial(work.draw, number) for number in range(len(self.plan))]
        steps += [partial(work.consult, self.server)] if self.server else []
        sizes = [1.0, *[_LATER_ROUND] * (len(steps) - 1)]
        if self.retouching:
            steps += [partial(work.retouch, self.retouching)] * len(_RETOUCHING)
            sizes += _RETOUCHING
        with suppress(_HurriedError):
            for step, advance in each(steps, work.advance, sizes):
                step(advance)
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
    retouched: set[tuple[int, str]] = field(default_factory=set)
    """Both by site and wording."""

    @property
    def found(self) -> list[list[Candidate]]:
        return [self.recalled.get(site, [*own.values()]) for site, own in enumerate(self.kept)]

    @cached_property
    def kept(self) -> list[dict[str, Candidate]]:
        """Those found in this run, by what the rewriter wrote."""
        return [{} for _ in self.pieces]

    def advance(self, done: float) -> None:
        self.done = done
        self._pause(done)

    def draw(self, number: int, advance: Checkpoint) -> None:
        setup, turn = self.setup, self.setup.plan[number]
        requests = {
            site: Request(piece.source, turn.draws, setup.steering, setup.seed + number)
            for site, (_, piece) in enumerate(self.pieces)
            if site not in self.recalled and self._sure_wordings(site) < turn.enough
        }
        sites = list(requests)
        for index, wordings in setup.rewriter.write([*requests.values()], advance):
            self._guard(site := sites[index], wordings)
            if turn.splices and self._sure_wordings(site) < turn.enough:
                source = requests[site].source
                self._splice(site, source, commonest(source, wordings, _MOST_CHANGES))
            self._report()

    def consult(self, server: OwnServer, advance: Checkpoint) -> None:
        pieces = {n: self.pieces[n][1] for n in self.setup.shared if n not in self.recalled}
        for site, wordings in server.write(pieces, self.setup.seed, advance):
            self._guard(site, wordings, credit=f" Written by {server.model}, on your own server.")
            self._report()

    def retouch(self, retouching: Retouching, advance: Checkpoint) -> None:
        starts = (
            (site, retouching.start(piece.source, self.kept[site]))
            for site, (_, piece) in enumerate(self.pieces)
            if site not in self.recalled
        )
        self.retouched.update(sites := [own for own in starts if own not in self.retouched])
        requests = [Request(start, DRAWS, self.setup.steering, 0) for _, start in sites]
        for index, branches in retouching.branching.write(requests, advance):
            site, start = sites[index]
            fitting = filter(self.pieces[site][1].fits, branches)
            changes = retouching.changes(start, fitting, self._pause)
            self._guard(site, [together := spliced(start, changes)], start)
            if len(changes) > 1 and not self.judged.get((site, together), REFUSED).is_sure:
                self._splice(site, start, changes)
            self._report()

    def _splice(self, site: int, start: str, changes: Sequence[Edit]) -> None:
        """Judges each change of `start` alone, and then the sure ones together."""
        alone = {edit: spliced(start, [edit]) for edit in changes}
        self._guard(site, [*alone.values()], start)
        judged = {edit: self.judged.get((site, new), REFUSED) for edit, new in alone.items()}
        sure = sorted((e for e in alone if judged[e].is_sure), key=lambda e: judged[e].doubt)
        self._guard(site, [spliced(start, sure[:count]) for count in (len(sure), 3, 2)], start)

    def _sure_wordings(self, site: int) -> int:
        sure = (own for own in self.kept[site].values() if own.is_sure)
        return len({same_words(own.new) for own in sure if own.has_other_words})

    def _guard(self, site: int, wordings: Sequence[str], start: str = "", credit: str = "") -> None:
        """`start` is what they were made from by single changes, if they were."""
        (text, piece), kept = self.pieces[site], self.kept[site]
        is_rebuilt = kept[start].is_rebuilt if start in kept else not start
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
                kept[written] = Candidate(
                    text, site, (edit,), (old,), wording, "", judgement, is_rebuilt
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
