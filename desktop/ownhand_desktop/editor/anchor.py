"""Keeps hold of a stretch of the draft while the user goes on typing."""

from collections.abc import Sequence

from PySide6.QtGui import QTextCursor, QTextDocument

from ownhand.text.edits import Edit, Span
from ownhand_desktop.editor.offsets import all_to_qt, to_qt
from ownhand_desktop.widgets import as_lines, exact_text

ASSISTED = "assisted"
"""A property of the document: Ownhand has put words into it."""


class Anchor:
    def __init__(self, document: QTextDocument, span: Span) -> None:
        text = exact_text(document)
        self._original = span.of(text)
        self._is_whole = span == Span(0, len(text))
        self._document = document
        self._cursor = QTextCursor(document)
        self._cursor.setPosition(to_qt(text, span.start))
        self._cursor.setPosition(to_qt(text, span.end), QTextCursor.MoveMode.KeepAnchor)

    def is_intact(self) -> bool:
        """Any change makes a result for the whole draft stale; for a part, only one inside it."""
        if self._is_whole:
            return exact_text(self._document) == self._original
        return as_lines(self._cursor.selectedText()) == self._original

    def apply(self, edits: Sequence[Edit]) -> bool:
        """Make the edits as one step of undo, unless the text has changed under them."""
        if not self.is_intact():
            return False
        start = 0 if self._is_whole else self._cursor.selectionStart()
        cursor = QTextCursor(self._document)
        self._document.setProperty(ASSISTED, True)
        edits = sorted(edits, key=lambda edit: edit.span, reverse=True)
        places = all_to_qt(self._original, [at for e in edits for at in (e.span.start, e.span.end)])
        cursor.beginEditBlock()
        for edit, first, end in zip(edits, places[::2], places[1::2], strict=True):
            cursor.setPosition(start + first)
            cursor.setPosition(start + end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(edit.replacement)
        cursor.endEditBlock()
        return True
