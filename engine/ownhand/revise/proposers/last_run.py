"""Keeps the wordings of the latest run, so that the next one works only on what has changed."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ownhand.revise.candidate import Candidate
from ownhand.revise.pieces import Piece

Pieces = Sequence[tuple[int, Piece]]
"""Each with the number of its text. Its place is its site."""


@dataclass
class LastRun:
    """In memory only, since it holds the user's sentences."""

    _purpose: Hashable = field(default=None, repr=False)
    _wordings: Mapping[Hashable, Sequence[Candidate]] = field(default_factory=dict, repr=False)

    def for_purpose(self, purpose: Hashable) -> "LastRun":
        """`purpose` is all that wordings depend on, beside their piece. A new one empties it."""
        if purpose != self._purpose:
            self._purpose, self._wordings = purpose, {}
        return self

    def recall(self, pieces: Pieces) -> dict[int, list[Candidate]]:
        """By site. The very same text again is a request for another try, and gets nothing."""
        sources = [_source(piece) for _, piece in pieces]
        if set(sources) == self._wordings.keys():
            return {}
        return {
            site: [
                replace(own, text=text, site=site, edits=(replace(own.edits[0], span=piece.span),))
                for own in self._wordings[source]
            ]
            for site, ((text, piece), source) in enumerate(zip(pieces, sources, strict=True))
            if source in self._wordings
        }

    def keep(self, pieces: Pieces, allowed: Sequence[Sequence[Candidate]]) -> None:
        self._wordings = {
            _source(piece): own for (_, piece), own in zip(pieces, allowed, strict=True)
        }


def _source(piece: Piece) -> Hashable:
    """With what is locked in it, so that a new stand-in elsewhere leaves it as it was."""
    read = piece.source, piece.kept, piece.restored(piece.source)
    return *read, piece.follows_clause, piece.precedes_clause
