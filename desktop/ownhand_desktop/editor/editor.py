"""A plain-text editor that can paint a suggestion after the cursor."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QKeyCombination, QMimeData, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QDropEvent,
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QTextEdit

from ownhand.suggest.suggestion import first_word
from ownhand.text.edits import Span
from ownhand_desktop.clipboard import plain_data
from ownhand_desktop.editor.column import Column
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.editor.ghost import ghost_layout, paint_ghost
from ownhand_desktop.editor.markdown import Markdown
from ownhand_desktop.editor.offsets import all_to_qt, from_qt, to_qt
from ownhand_desktop.settings.theme import colour
from ownhand_desktop.widgets import as_lines

Line = QTextCharFormat.UnderlineStyle

_LAYERS = ("review", "detail", "insight", "spelling")
"""Of highlights, from the bottom up."""
_MOVES = range(Qt.Key.Key_Home, Qt.Key.Key_PageDown + 1)
_TAB = QKeyCombination(Qt.Key.Key_Tab)
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


def look(tint: str | None, ink: str = "text", line: Line = Line.NoUnderline) -> QTextCharFormat:
    """Of a highlight, in the theme's colours. `line` shows it to those who see no colour."""
    made = QTextCharFormat()
    if tint:
        made.setBackground(colour(tint))
    if line != Line.NoUnderline:
        made.setUnderlineStyle(line)
        made.setUnderlineColor(colour(ink))
    return made


class Editor(Column):
    """Ghost text is only painted, so it is never in the document, the undo stack or a copy."""

    typed = Signal()
    """The user has changed the text, and no suggestion is showing."""
    moved_on = Signal()
    """A suggestion that is still on its way would no longer fit."""
    other_wanted = Signal(int)
    """The next alternative, or with -1 the one before."""
    file_dropped = Signal(Path)
    clicked = Signal()
    keyed = Signal()
    """The user has gone on typing, moving or selecting."""
    copy_wanted = Signal(bool)
    """In place of a copy, or with True of a cut, while `is_copy_guarded`."""
    menu_opening = Signal(QMenu)
    """The context menu, to which entries may be added."""

    def __init__(self, document: DraftText) -> None:
        super().__init__()
        self.ghost = self.hint = ""
        self.is_copy_guarded = self._is_composing = False
        self._document = document
        self._layers: dict[str, list[QTextEdit.ExtraSelection]] = {name: [] for name in _LAYERS}
        self.setDocument(document)
        self.set_zoom(1.0)
        Markdown(document)
        self.setAccessibleName("Draft")
        self.setTabChangesFocus(True)
        self.setCenterOnScroll(True)  # Leaves room under the last line for a long suggestion.
        for signal in (self.textChanged, self.cursorPositionChanged, self.selectionChanged):
            signal.connect(self.dismiss)
        document.loaded.connect(self._begin)

    def text(self) -> str:
        return self._document.text()

    def highlight(
        self, layer: str, looks: Sequence[tuple[Sequence[Span], QTextCharFormat]]
    ) -> None:
        """Replace one layer of highlights."""
        ends = [at for spans, _ in looks for span in spans for at in (span.start, span.end)]
        places = all_to_qt(self.text(), ends) if ends else []
        cursors = map(self.cursor_over, places[::2], places[1::2])
        self.mark(layer, [(next(cursors), own) for spans, own in looks for _ in spans])

    def mark(self, layer: str, marks: Sequence[tuple[QTextCursor, QTextCharFormat]]) -> None:
        if not (marks or self._layers[layer]):
            return
        self._layers[layer] = []
        for cursor, own in marks:
            mark = QTextEdit.ExtraSelection()
            mark.cursor, mark.format = cursor, own
            self._layers[layer].append(mark)
        self.setExtraSelections([mark for marks in self._layers.values() for mark in marks])

    def sight(self) -> Span:
        """The part of the text that is on the screen."""
        text, corners = self.text(), (QPoint(), self.viewport().rect().bottomRight())
        first, last = map(self.cursorForPosition, corners)
        first.movePosition(QTextCursor.MoveOperation.StartOfLine)
        last.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        return Span(from_qt(text, first.position()), from_qt(text, last.position()))

    def box_of(self, span: Span) -> QRect:
        """Around the two ends of `span`, in the viewport."""
        start, end = all_to_qt(self.text(), [span.start, span.end])
        first, last = (self.cursorRect(self.cursor_over(at, at)) for at in (start, end))
        return first.united(last)

    def bring_into_sight(self, offset: int) -> None:
        place = to_qt(self.text(), offset)
        self.setTextCursor(self.cursor_over(place, place))

    def scroll_to_top(self) -> None:
        self.verticalScrollBar().setValue(0)

    def copy_selection(self) -> None:
        if self.is_copy_guarded:
            self.copy_wanted.emit(False)
        else:
            self.copy()

    def cut_selection(self) -> None:
        if self.is_copy_guarded and self.textCursor().hasSelection():
            self.copy_wanted.emit(True)
        else:
            self.cut()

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

    def show_ghost(self, text: str, hint: str = "") -> None:
        """`hint` is a line under it, on what can be done with it."""
        self.ghost, self.hint = text, hint
        if text and ghost_layout(self, text).boundingRect().bottom() > self.viewport().height():
            self.centerCursor()
        self.viewport().update()

    def dismiss(self) -> None:
        self.show_ghost("")
        self.moved_on.emit()

    def event(self, event: QEvent) -> bool:
        # Tab has to be caught here, before Qt uses it to move the focus. Shift+Tab still does.
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.keyCombination() == _TAB:
            self._take(self.ghost) if self.ghost else self.keyPressEvent(event)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() or event.key() in _MOVES:
            self.keyed.emit()
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy_selection()
        elif event.matches(QKeySequence.StandardKey.Cut):
            self.cut_selection()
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
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, guarded in (("edit-copy", self.copy_selection), ("edit-cut", self.cut_selection)):
            if entry := menu.findChild(QAction, name):
                entry.triggered.disconnect()
                entry.triggered.connect(guarded)
        self.menu_opening.emit(menu)
        menu.popup(event.globalPos())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            (self.keyed if self.textCursor().hasSelection() else self.clicked).emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.dismiss()
        super().focusOutEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        return plain_data(as_lines(self.textCursor().selectedText()))

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self._document.isEmpty():
            # Later, since Qt first scrolls to the end of what was pasted.
            QTimer.singleShot(0, self, self.scroll_to_top)
        super().insertFromMimeData(source)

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
            paint_ghost(self, self.ghost, self.hint)

    def _begin(self) -> None:
        for layer in _LAYERS:
            self.mark(layer, [])
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _take(self, part: str) -> None:
        rest, hint, cursor = self.ghost.removeprefix(part), self.hint, self.textCursor()
        self._document.is_assisted = True
        cursor.beginEditBlock()
        cursor.insertText(part)
        cursor.endEditBlock()
        self.setTextCursor(cursor)
        if rest:
            self.show_ghost(rest, hint)
        else:
            self.typed.emit()
