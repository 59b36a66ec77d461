"""The text of the open draft. During a review it is the result, so what is shown is what counts."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from ownhand.text.edits import Span
from ownhand_desktop.editor.offsets import all_to_qt
from ownhand_desktop.widgets import exact_text


class DraftText(QTextDocument):
    loaded = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.setDocumentLayout(QPlainTextDocumentLayout(self))
        self.is_assisted = False
        """Whether Ownhand has put words into this draft."""

    def text(self) -> str:
        return exact_text(self)

    def load(self, text: str, *, is_assisted: bool = False) -> None:
        """Another draft: nothing of the last one stays, not even to undo."""
        self.is_assisted = is_assisted
        self.setPlainText(text)
        self.clearUndoRedoStacks()
        self.loaded.emit()

    def replace(self, changes: Sequence[tuple[Span, str]], *, joins_last: bool = False) -> None:
        """As one step of undo, or as a part of the last one. `changes` are in the text's order."""
        places = all_to_qt(
            self.text(), [at for span, _ in changes for at in (span.start, span.end)]
        )
        cursor = QTextCursor(self)
        cursor.joinPreviousEditBlock() if joins_last else cursor.beginEditBlock()
        for number in reversed(range(len(changes))):
            cursor.setPosition(places[2 * number])
            cursor.setPosition(places[2 * number + 1], QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(changes[number][1])
        cursor.endEditBlock()

    def replace_all(self, text: str) -> None:
        self.replace([(Span(0, len(self.text())), text)])
