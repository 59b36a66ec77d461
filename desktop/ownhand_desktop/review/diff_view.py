"""The text with its changes marked: struck out and underlined, as well as coloured."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Literal, TypeAlias

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from ownhand.text.edits import Edit
from ownhand_desktop.review.diff import visible, word_changes

_Look: TypeAlias = Literal["plain", "removed", "added"]
_Piece: TypeAlias = tuple[str, _Look]

_PIECES_A_STEP = 400


class DiffView(QPlainTextEdit):
    """Only what differs from the last view is drawn again, and a long text in steps."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName("Text with changes marked")
        self.document().setDocumentMargin(8)
        # A selection would hold the removed words too, so only the button copies.
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        removed, added = QTextCharFormat(), QTextCharFormat()
        removed.setFontStrikeOut(True)
        removed.setBackground(QColor(220, 70, 70, 55))
        added.setFontUnderline(True)
        added.setBackground(QColor(40, 170, 90, 70))
        self._looks = {"plain": QTextCharFormat(), "removed": removed, "added": added}
        self._pieces: list[_Piece] = []
        self._lengths: list[int] = []
        """Of each piece, in Qt's positions. Those in `_undrawn` have none yet."""
        self._undrawn = range(0)
        self._later = QTimer(self, singleShot=True, interval=1)
        self._later.timeout.connect(self._draw)

    def show_edits(self, text: str, edits: Sequence[Edit]) -> None:
        scrolled = self.verticalScrollBar().value()
        old, new = self._pieces, list(_pieces(text, edits))
        head, tail = _shared(old, new), 0
        if self._undrawn:
            head = min(head, self._undrawn.start)
        else:
            tail = _shared(reversed(old[head:]), reversed(new[head:]))
        cursor = QTextCursor(self.document())
        cursor.setPosition(sum(self._lengths[:head]))
        cursor.setPosition(sum(self._lengths[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        self._pieces, self._undrawn = new, range(head, len(new) - tail)
        self._lengths[head : len(old) - tail] = [0] * len(self._undrawn)
        self._draw()
        self.verticalScrollBar().setValue(scrolled)

    def _draw(self) -> None:
        now, self._undrawn = self._undrawn[:_PIECES_A_STEP], self._undrawn[_PIECES_A_STEP:]
        cursor = QTextCursor(self.document())
        cursor.setPosition(sum(self._lengths[: now.start]))
        cursor.beginEditBlock()
        for index in now:
            start, (text, look) = cursor.position(), self._pieces[index]
            cursor.insertText(text, self._looks[look])
            self._lengths[index] = cursor.position() - start
        cursor.endEditBlock()
        if self._undrawn:
            self._later.start()


def _pieces(text: str, edits: Sequence[Edit]) -> Iterator[_Piece]:
    position = 0
    for change in word_changes(text, edits):
        yield text[position : change.span.start], "plain"
        yield visible(change.old), "removed"
        yield " ", "plain"
        yield change.new, "added"
        position = change.span.end
    yield text[position:], "plain"


def _shared(first: Iterable[_Piece], second: Iterable[_Piece]) -> int:
    """How many pieces the two begin with alike."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))
