"""The Changes and the Original of a review. Neither can be typed in or copied from."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, TypeAlias

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCharFormat, QTextCursor

from ownhand.text.edits import Span, landed
from ownhand_desktop.editor.column import Column
from ownhand_desktop.editor.editor import Line, look
from ownhand_desktop.review.diff import visible, widened, word_changes
from ownhand_desktop.review.review import Review
from ownhand_desktop.review.reviewing import Reviewing
from ownhand_desktop.settings.theme import application_theme, colour

_Run: TypeAlias = tuple[str, Literal["plain", "removed", "added"]]

_RUNS_A_STEP = 200


class Comparison(Column):
    """A long text is drawn in steps."""

    def __init__(self, reviewing: Reviewing) -> None:
        super().__init__()
        self._reviewing = reviewing
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("The changes, or the original")
        # A selection would hold what was hidden.
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._runs: Iterator[_Run] = iter(())
        self._scrolled = 0
        self._later = QTimer(self, singleShot=True, interval=1)
        self._later.timeout.connect(self._draw)
        for signal in (reviewing.changed, reviewing.turned, application_theme().changed):
            signal.connect(self._begin)

    def _begin(self) -> None:
        review, view = self._reviewing.review, self._reviewing.view
        self._runs, self._scrolled = iter(()), self.verticalScrollBar().value()
        if review is not None and view != "result":
            self._runs = _changes(review) if view == "changes" else _original(review)
        self.clear()
        self._draw()

    def _draw(self) -> None:
        removed = look("danger_tint")
        removed.setFontStrikeOut(True)
        removed.setForeground(colour("danger"))
        added = look("good_tint", "good", Line.SingleUnderline)
        looks = {"plain": QTextCharFormat(), "removed": removed, "added": added}
        runs, cursor = list(islice(self._runs, _RUNS_A_STEP)), QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for text, kind in runs:
            cursor.insertText(text, looks[kind])
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(max(self._scrolled, self.verticalScrollBar().value()))
        if len(runs) == _RUNS_A_STEP:
            self._later.start()


def _original(review: Review) -> Iterator[_Run]:
    return ((line, "plain") for line in review.post.original.splitlines(keepends=True))


def _changes(review: Review) -> Iterator[_Run]:
    original, position = review.post.original, 0
    for source, place in _changed_words(review):
        for span, new in word_changes(source.of(original), place.of(review.result.text)):
            span = span.shifted(source.start)
            yield original[position : span.start], "plain"
            if old := span.of(original):
                yield visible(old), "removed"
            yield " " * bool(old and new), "plain"
            yield new, "added"
            position = span.end
    yield original[position:], "plain"


def _changed_words(review: Review) -> list[tuple[Span, Span]]:
    """Each edit as whole words, in the original and in the result. Edits in one word are one."""
    found: list[tuple[Span, Span]] = []
    for place, edit in landed(review.result.edits):
        source = widened(review.post.original, edit.span)
        start, end = (
            place.start + source.start - edit.span.start,
            place.end + source.end - edit.span.end,
        )
        if found and source.start < found[-1][0].end:
            earlier, there = found.pop()
            source, start = Span(earlier.start, source.end), there.start
        found.append((source, Span(start, end)))
    return found
