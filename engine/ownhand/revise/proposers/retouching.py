"""Rewrite's second step: the small changes of a sentence that lead toward the writer.

A whole wording brings changes that the writer would not make along with those that they would.
Here each is weighed and guarded by itself, as StyleMC's own proposals are.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ownhand.progress import Checkpoint
from ownhand.revise.branching import Branching
from ownhand.revise.candidate import Candidate
from ownhand.revise.changes import fitting, only_change
from ownhand.revise.energy import Energy
from ownhand.revise.guard.changes import ChangeGuard
from ownhand.revise.guard.facts import objection
from ownhand.revise.guard.judgement import CHANGE_APPLIED
from ownhand.revise.steering import Draw
from ownhand.text.edits import Edit, Span

DRAWS = tuple(Draw(voice, style=1.0) for voice in ("edited", "relaxed", "original"))
_MOST_JUDGED = 16
_CONVENTIONS = str.maketrans("", "", "' ")


@dataclass(frozen=True)
class Retouching:
    branching: Branching
    guard: ChangeGuard
    energy: Energy

    def start(self, source: str, wordings: Mapping[str, Candidate]) -> str:
        """The best of the sure wordings, or `source` if none gains."""
        whole = Span(0, len(source))
        sure = [
            replace(own, text=0, edits=(Edit(whole, new, "", ""),), old=(source,), new=new)
            for new, own in wordings.items()
            if own.is_sure
        ]
        return next((edit.replacement for edit in self._gains(source, sure)), source)

    def changes(self, start: str, branches: Iterable[str], checkpoint: Checkpoint) -> list[Edit]:
        """The best set of sure changes of `start` that are worth their doubt, and fit together."""
        marked = self.energy.aim.usage.marked
        new = (
            own
            for own in branches
            if _bare(own) != _bare(start)
            and marked(own) <= marked(start)
            and not objection(start, own)
        )
        edits = dict.fromkeys(only_change(start, own) for own in new)
        gains = self._gains(
            start, [Candidate(0, 0, (e,), (e.span.of(start),), e.replacement) for e in edits]
        )
        judged = self.guard.judge(start, [*gains][:_MOST_JUDGED], checkpoint)
        risk = self.energy.settings.weights.risk
        worth = {
            change: gains[change] - risk(own)
            for change, own in judged.items()
            if own.doubt <= CHANGE_APPLIED
        }
        return fitting(_ranked(worth))

    def _gains(self, text: str, candidates: Sequence[Candidate]) -> dict[Edit, float]:
        """Of those that would lower the energy if each were taken alone, the best first."""
        gains = {own.edits[0]: gain for own, gain in self.energy.gains(text, candidates).items()}
        return {edit: gains[edit] for edit in _ranked(gains)}


def _ranked(worth: Mapping[Edit, float]) -> list[Edit]:
    return sorted((own for own in worth if worth[own] > 0), key=worth.__getitem__, reverse=True)


def _bare(text: str) -> str:
    """Capitals, apostrophes, spaces and the last stop are left to the rules."""
    return text.lower().translate(_CONVENTIONS).rstrip(".")
