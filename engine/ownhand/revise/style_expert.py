"""What each option would do to the panel's score of all the texts together."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ownhand.jobs import Job
from ownhand.revise.lattice import Option
from ownhand.style.panel import Panel
from ownhand.style.style import Portrait
from ownhand.style.views import Counts, Passage, pool
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.sentences import passages

_BATCH = 24


class StyleExpert:
    def __init__(self, panel: Panel, portrait: Portrait, texts: Sequence[str]) -> None:
        self._panel, self._portrait, self._texts = panel, portrait, texts
        self._spans = [passages(text) for text in texts]
        whole = [
            Passage(s.of(t)) for t, spans in zip(texts, self._spans, strict=True) for s in spans
        ]
        reading = panel.read(whole, "search")
        self._counts, self.words = reading.counts, reading.words
        self.scale = panel.scale("search", self.words, portrait)
        self.standing = float(self.scale.standing(panel.scores(self._counts, portrait))[0])

    def effects(self, options: Sequence[Option]) -> Job[list[float]]:
        """The change in standing if each option were taken alone."""
        effects: list[float] = []
        for first in range(0, len(options), _BATCH):
            yield first / len(options)
            changes = [self._changed_passages(option) for option in options[first : first + _BATCH]]
            index: dict[str, int] = {}
            removed, added = (
                [[index.setdefault(pair[side], len(index)) for pair in pairs] for pairs in changes]
                for side in (0, 1)
            )
            distinct = [Passage(text) for text in index]
            counts: dict[str, Counts] = {}
            for name, base in self._counts.items():
                rows = self._panel.scorers[name].count(distinct)
                counts[name] = (
                    pool(base, [[0]] * len(changes)) + pool(rows, added) - pool(rows, removed)
                )
            standings = self.scale.standing(self._panel.scores(counts, self._portrait))
            effects += (standings - np.float32(self.standing)).tolist()
        return effects

    def _changed_passages(self, option: Option) -> list[tuple[str, str]]:
        """Before and after. An edit that runs over a passage's end counts with that passage."""
        text, spans = self._texts[option.text], self._spans[option.text]
        by_passage: defaultdict[Span, list[Edit]] = defaultdict(list)
        for edit in option.edits:
            home = spans[bisect_right(spans, edit.span.start, key=lambda span: span.start) - 1]
            inside = Span(edit.span.start, min(edit.span.end, home.end)).shifted(-home.start)
            by_passage[home].append(replace(edit, span=inside))
        return [(s.of(text), apply_edits(s.of(text), edits)) for s, edits in by_passage.items()]
