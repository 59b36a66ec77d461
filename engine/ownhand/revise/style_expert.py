"""What each candidate would do to the panel's score of all the texts together."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ownhand.progress import Checkpoint, held, unwatched
from ownhand.revise.candidate import Candidate
from ownhand.style.panel import Panel, Reading
from ownhand.style.register.counting import Vector
from ownhand.style.style import AuthorEmbedding
from ownhand.style.views import Counts, Passage, pool
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.sentences import passages

_BATCH = 24
# Tuned on training authors. The characters alone see the words of the subject.
_SHARES = {"encoder": 0.15, "characters": 0.6, "function_words": 0.25}
_PUBLISHED_SHARE = 0.4


@dataclass(frozen=True)
class Target:
    """The writer whom a search moves toward or away from, as each scorer sees them."""

    panel: Panel
    embedding: AuthorEmbedding


def style_expert(
    target: Target, texts: Sequence[str], checkpoint: Checkpoint = unwatched
) -> "StyleExpert":
    spans = [passages(text) for text in texts]
    found = [Passage(span.of(text)) for text, own in zip(texts, spans, strict=True) for span in own]
    reading = target.panel.read(found, "search", checkpoint)
    return StyleExpert(target, texts, spans, reading)


class StyleExpert:
    def __init__(
        self,
        target: Target,
        texts: Sequence[str],
        spans: Sequence[Sequence[Span]],
        reading: Reading,
    ) -> None:
        panel, embedding = target.panel, target.embedding
        self._panel, self._embedding, self._texts = panel, embedding, texts
        self._spans = spans
        self._counts, self.words = reading.counts, reading.words
        self.scale = panel.scale("search", self.words, embedding)
        self.z_scores = panel.scores(self._counts, embedding)[0].astype(np.float64)
        """By each scorer, in deviations of strangers' scores."""
        self.shares = np.array([_SHARES.get(name, _PUBLISHED_SHARE) for name in self._counts])

    def effects(
        self, candidates: Sequence[Candidate], checkpoint: Checkpoint = unwatched
    ) -> Vector:
        """[candidates, scorers]: the change in each z-score if a candidate were taken alone."""
        effects = []
        for first in range(0, len(candidates), _BATCH):
            checkpoint(done := first / len(candidates))
            changes = [
                self._changed_passages(candidate)
                for candidate in candidates[first : first + _BATCH]
            ]
            index: dict[str, int] = {}
            removed, added = (
                [[index.setdefault(pair[side], len(index)) for pair in pairs] for pairs in changes]
                for side in (0, 1)
            )
            counted = self._panel.count(
                [Passage(text) for text in index], "search", held(checkpoint, done)
            )
            counts: dict[str, Counts] = {}
            for name, base in self._counts.items():
                rows = counted[name]
                counts[name] = (
                    pool(base, [[0]] * len(changes)) + pool(rows, added) - pool(rows, removed)
                )
            effects.append(self._panel.scores(counts, self._embedding) - self.z_scores)
        return np.concatenate(effects)

    def _changed_passages(self, candidate: Candidate) -> list[tuple[str, str]]:
        """Before and after. An edit that runs over a passage's end counts with that passage."""
        text, spans = self._texts[candidate.text], self._spans[candidate.text]
        by_passage: defaultdict[Span, list[Edit]] = defaultdict(list)
        for edit in candidate.edits:
            home = spans[bisect_right(spans, edit.span.start, key=lambda span: span.start) - 1]
            inside = Span(edit.span.start, min(edit.span.end, home.end)).shifted(-home.start)
            by_passage[home].append(replace(edit, span=inside))
        return [(s.of(text), apply_edits(s.of(text), edits)) for s, edits in by_passage.items()]
