"""The stretch of text in which an edit is judged."""

from bisect import bisect_right
from collections.abc import Sequence

from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.sentences import sentences

# An unpunctuated text is one endless sentence.
_REACH = 200


class Contexts:
    def __init__(self, text: str) -> None:
        self.text = text
        self._sentences = sentences(text)

    def sentences_of(self, span: Span) -> Span:
        """Those that `span` touches."""
        first, last = (_at(self._sentences, place) for place in (span.start, span.end))
        start = max(min(first.start, span.start), span.start - _REACH)
        return Span(start, min(max(last.end, span.end), span.end + _REACH))

    def around(self, edits: Sequence[Edit]) -> tuple[str, str]:
        """The sentences that `edits` touch, before and after them."""
        reach = Span(min(e.span.start for e in edits), max(e.span.end for e in edits))
        span = self.sentences_of(reach)
        before = span.of(self.text)
        return before, apply_edits(before, [edit.shifted(-span.start) for edit in edits])


def _at(spans: Sequence[Span], position: int) -> Span:
    return spans[max(bisect_right(spans, position, key=lambda span: span.start) - 1, 0)]
