"""The text with its changes marked: struck out and underlined, as well as coloured."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from ownhand.text.edits import Edit
from ownhand_desktop.review.diff import visible, word_changes


class DiffView(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName("Text with changes marked")
        self.document().setDocumentMargin(8)
        # A selection would hold the removed words too, so only the button copies.
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._removed, self._added = QTextCharFormat(), QTextCharFormat()
        self._removed.setFontStrikeOut(True)
        self._removed.setBackground(QColor(220, 70, 70, 55))
        self._added.setFontUnderline(True)
        self._added.setBackground(QColor(40, 170, 90, 70))

    def show_edits(self, text: str, edits: Sequence[Edit]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        cursor, plain, position = QTextCursor(self.document()), QTextCharFormat(), 0
        cursor.beginEditBlock()
        for change in word_changes(text, edits):
            cursor.insertText(text[position : change.span.start], plain)
            cursor.insertText(visible(change.old), self._removed)
            cursor.insertText(" ", plain)
            cursor.insertText(change.new, self._added)
            position = change.span.end
        cursor.insertText(text[position:], plain)
        cursor.endEditBlock()
        self.verticalScrollBar().setValue(scrolled)
