"""More wordings for Rewrite: with the writer's own synonyms, on which the rewriter seldom hits.

The guard judges each swap alone, and then all of them together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import regex

from ownhand.progress import Checkpoint, each, held
from ownhand.revise.aims import Aim
from ownhand.revise.candidate import REWORDING, Candidate
from ownhand.revise.explain import rewording_reason
from ownhand.revise.guard.judgement import SLIGHT
from ownhand.revise.guard.judging import Guard
from ownhand.revise.pieces import STRAIGHT, Piece
from ownhand.revise.proposers.last_run import Pieces
from ownhand.text.document import END, START
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand_resources import table

_MOST_TRIED = 6
"""In one sentence."""
_LEAST_GAIN, _REACH = 0.5, 25
"""In nats, and in characters of context."""
_OPENING = regex.compile(r"(?r)\A|[.!?] ")


@dataclass(frozen=True)
class Synonyms:
    """For one call."""

    pieces: Pieces
    aim: Aim
    guard: Guard
    _brought: Counter[str] = field(default_factory=Counter, repr=False)

    def propose(self, wordings: Sequence[Candidate], checkpoint: Checkpoint) -> Iterator[Candidate]:
        """The sure ones: of each piece's source, and of its wording that is nearest the writer."""
        sure = defaultdict[int, list[str]](list)
        for wording in (own for own in wordings if own.is_sure):
            sure[wording.site].append(wording.new)
        for (site, (text, piece)), turn in each([*enumerate(self.pieces)], checkpoint):
            old, pause = piece.restored(piece.source), held(turn, 0)
            best = max([old, *sure[site]], key=lambda new: self.aim.usage.nearer(old, new))
            starts = dict.fromkeys((piece.source, _as_read(piece, best) if best != old else ""))
            swaps = {start: self._sound(piece, start, pause) for start in starts if start}
            self._brought.update({e.replacement.lower() for own in swaps.values() for e in own})
            made = [apply_edits(start, own) for start, own in swaps.items() if own]
            judgements = self.guard.judge([(piece.source, new) for new in made], pause)
            for new, judgement in zip(map(piece.restored, made), judgements, strict=True):
                edit = Edit(piece.span, new, REWORDING, rewording_reason(self.aim, old, new))
                found = Candidate(text, site, (edit,), (old,), new, "", judgement)
                if found.is_sure and new not in (old, *sure[site]):
                    yield found

    def _sound(self, piece: Piece, start: str, checkpoint: Checkpoint) -> list[Edit]:
        """The best swaps that the guard is sure of. Two that are close may not fit together."""
        gains = {e: self._gain(start, e) for e in _swaps(start) if self._has_room(e.replacement)}
        best = sorted((e for e in gains if gains[e] > _LEAST_GAIN), key=lambda e: -gains[e])
        tried = [edit for edit in best if piece.fits(apply_edits(start, [edit]))][:_MOST_TRIED]
        judgements = self.guard.judge([(start, apply_edits(start, [e])) for e in tried], checkpoint)
        taken: list[Edit] = []
        for edit, judgement in zip(tried, judgements, strict=True):
            room = Span(edit.span.start - 1, edit.span.end + 1)
            is_apart = not any(
                room.touches(own.span) or own.replacement == edit.replacement for own in taken
            )
            taken += [edit] * (is_apart and judgement.doubt <= SLIGHT)
        return taken

    def _gain(self, text: str, edit: Edit) -> float:
        start = max(edit.span.start - _REACH, 0)
        around = text[start : edit.span.end + _REACH]
        return self.aim.usage.nearer(around, apply_edits(around, [edit.shifted(-start)]))

    def _has_room(self, phrase: str) -> bool:
        """A word of the samples comes once, and then no more often than the writer uses it."""
        rate = self.aim.usage.rate(phrase)
        return rate > 0 and self._brought[phrase.lower()] <= rate * self._length

    @cached_property
    def _length(self) -> int:
        return sum(len(piece.source) for _, piece in self.pieces)


def _swaps(text: str) -> Iterator[Edit]:
    """A capital within a sentence marks a name."""
    pattern, synonyms = _synonyms()
    for match in pattern.finditer(text):
        opens = match[0] == match[0].capitalize() and _OPENING.match(text, endpos=match.start())
        for new in synonyms.get(match[0].lower() if opens else match[0], ()):
            yield Edit(Span(*match.span()), new.capitalize() if opens else new, "", "")


@cache
def _synonyms() -> tuple[regex.Pattern[str], Mapping[str, Sequence[str]]]:
    found = defaultdict[str, list[str]](list)
    for line in table("synonyms")["groups"].splitlines():
        old, _, new = line.partition(" > ")
        for form in old.split("|"):
            found[form] += [other for other in (new or old).split("|") if other != form]
    return regex.compile(rf"{START}\L<forms>{END}", regex.IGNORECASE, forms=found), found


def _as_read(piece: Piece, wording: str) -> str:
    """As the rewriter would have written it."""
    for mark, hidden in piece.hidden.items():
        wording = wording.replace(hidden, mark, 1)
    return wording.translate(STRAIGHT)
