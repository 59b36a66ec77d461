"""A plain-text editor that can paint a suggestion after the cursor."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDropEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit, QTextEdit

from ownhand.suggest.suggestion import first_word
from ownhand.text.edits import Span
from ownhand_desktop.clipboard import plain_data
from ownhand_desktop.editor.anchor import ASSISTED
from ownhand_desktop.editor.ghost import ghost_layout, paint_ghost
from ownhand_desktop.editor.markdown import Markdown
from ownhand_desktop.editor.offsets import all_to_qt, from_qt
from ownhand_desktop.widgets import as_lines, exact_text

Line = QTextCharFormat.UnderlineStyle

_TEXT_SIZE = 1.3
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class Editor(QPlainTextEdit):
    """Ghost text is only painted, so it is never in the document, the undo stack or a copy."""

    typed = Signal()
    """The user has changed the text, and no suggestion is showing."""
    moved_on = Signal()
    """A suggestion that is still on its way would no longer fit."""
    other_wanted = Signal(int)
    """The next alternative, or with -1 the one before."""
    file_dropped = Signal(Path)
    resized = Signal()
    menu_opening = Signal(QMenu, int)
    """The context menu, and the position in the document that it is for."""

    def __init__(self) -> None:
        super().__init__()
        self.ghost = ""
        self._is_composing = False
        self._layers: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self.set_zoom(1.0)
        Markdown(self.document())
        self.document().setDocumentMargin(18)
        self.document().clearUndoRedoStacks()  # Qt counts the margin as an edit.
        self.setAccessibleName("Draft")
        self.setPlaceholderText("Write or paste here. Tab takes a grey suggestion.")
        self.setTabChangesFocus(True)
        self.setCenterOnScroll(True)  # Leaves room under the last line for a long suggestion.
        for signal in (self.textChanged, self.cursorPositionChanged, self.selectionChanged):
            signal.connect(self.dismiss)

    def set_zoom(self, zoom: float) -> None:
        font = self.font()
        font.setPointSizeF(QApplication.font().pointSizeF() * _TEXT_SIZE * zoom)
        self.setFont(font)
        self.resized.emit()

    def text(self) -> str:
        return exact_text(self.document())

    @property
    def is_assisted(self) -> bool:
        """Whether Ownhand has put words into this draft."""
        return bool(self.document().property(ASSISTED))

    def load(self, text: str, *, is_assisted: bool = False) -> None:
        """Another draft: nothing of the last one stays, not even to undo."""
        self._layers.clear()
        self.setExtraSelections([])
        self.document().setProperty(ASSISTED, is_assisted)
        self.setPlainText(text)

    def replace_all(self, text: str) -> None:
        """As one step of undo."""
        cursor = QTextCursor(self.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.beginEditBlock()
        cursor.insertText(text)
        cursor.endEditBlock()

    def highlight(
        self, layer: str, spans: Sequence[Span], colour: QColor, line: Line = Line.DotLine
    ) -> None:
        """Replace one layer of highlights. `line` shows them to those who see no colour."""
        places = all_to_qt(self.text(), [at for span in spans for at in (span.start, span.end)])
        look = QTextCharFormat()
        look.setBackground(colour)
        look.setUnderlineStyle(line)
        self.mark(layer, [*map(self.cursor_over, places[::2], places[1::2])], look)

    def mark(self, layer: str, cursors: Sequence[QTextCursor], look: QTextCharFormat) -> None:
        self._layers[layer] = []
        for cursor in cursors:
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, look
            self._layers[layer].append(mark)
        self.setExtraSelections([mark for marks in self._layers.values() for mark in marks])

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        """In Qt's positions."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def selection(self) -> Span:
        text, cursor = self.text(), self.textCursor()
        return Span(from_qt(text, cursor.selectionStart()), from_qt(text, cursor.selectionEnd()))

    def prefix(self) -> str:
        """The draft up to the cursor."""
        return self.text()[: self.selection().start]

    def can_suggest(self) -> bool:
        """Only at the end of a paragraph, where ghost text covers nothing."""
        cursor = self.textCursor()
        is_busy = cursor.hasSelection() or self._is_composing
        return cursor.atBlockEnd() and not cursor.atBlockStart() and not is_busy

    def show_ghost(self, text: str) -> None:
        self.ghost = text
        if text and ghost_layout(self, text).boundingRect().bottom() > self.viewport().height():
            self.centerCursor()
        self.viewport().update()

    def dismiss(self) -> None:
        self.show_ghost("")
        self.moved_on.emit()

    def event(self, event: QEvent) -> bool:
        # Tab has to be caught here, before Qt uses it to move the focus.
        is_tab = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Tab
        if is_tab and event.type() == QEvent.Type.KeyPress and self.ghost:
            self._take(self.ghost)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif self.ghost and event.matches(QKeySequence.StandardKey.MoveToNextWord):
            self._take(first_word(self.ghost))
        elif event.modifiers() & Qt.KeyboardModifier.AltModifier and event.key() in _STEPS:
            self.other_wanted.emit(_STEPS[event.key()])
        else:
            self._type(event)

    def _type(self, event: QKeyEvent) -> None:
        ghost, revision = self.ghost, self.document().revision()
        super().keyPressEvent(event)
        if self.document().revision() == revision:
            return
        if event.text() and ghost.startswith(event.text()) and ghost != event.text():
            self.show_ghost(ghost.removeprefix(event.text()))
        else:
            self.typed.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)
        if self._is_composing:
            self.dismiss()
        elif event.commitString():
            self.typed.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        is_by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        cursor = self.textCursor() if is_by_key else self.cursorForPosition(event.pos())
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.menu_opening.emit(menu, cursor.position())
        menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.dismiss()
        super().focusOutEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        return plain_data(as_lines(self.textCursor().selectedText()))

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) != 1 or not urls[0].isLocalFile():
            super().dropEvent(event)
            return
        # Qt has to see the drop to take its drop cursor away, but must not insert the address.
        self.setReadOnly(True)
        super().dropEvent(event)
        self.setReadOnly(False)
        # Never a move, on which a file manager would delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.file_dropped.emit(Path(urls[0].toLocalFile()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.ghost:
            paint_ghost(self, self.ghost)

    def _take(self, part: str) -> None:
        rest, cursor = self.ghost.removeprefix(part), QTextCursor(self.textCursor())
        self.document().setProperty(ASSISTED, True)
        cursor.beginEditBlock()
        cursor.insertText(part)
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        if rest:
            self.show_ghost(rest)
        else:
            self.typed.emit()
