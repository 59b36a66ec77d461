"""Find and replace. What is typed here is plain text, never a pattern."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ownhand_desktop.dialogs import line
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.widgets import action, button, label

_Flag = QTextDocument.FindFlag


class FindBar(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.wanted, self.replacement = line("Find"), line("Replace with")
        self.case, self.outcome = QCheckBox("Match case"), label()
        self.replace_button = button("Replace", self._replace)
        self.all_button = button("Replace all", self._replace_all)
        self.menu_actions = [
            action(self, "Find and replace…", "Ctrl+F", self._open),
            action(self, "Find next", "F3", self.find_next),
            action(self, "Find previous", "Shift+F3", self.find_previous),
        ]
        self.menu_actions[0].setShortcuts([QKeySequence("Ctrl+F"), QKeySequence("Ctrl+H")])
        self.wanted.textChanged.connect(self._find_from_here)
        self.case.toggled.connect(self._find_from_here)
        self.wanted.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self._replace)
        rows = (
            (self.wanted, button("Next", self.find_next), button("Previous", self.find_previous)),
            (self.replacement, self.replace_button, self.all_button),
            (self.outcome, self.case, button("Close", self._close)),
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 8, 20, 8)
        grid.setColumnStretch(0, 1)
        for row, widgets in enumerate(rows):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        self.hide()

    def reset(self) -> None:
        """The last draft may have been private."""
        for field in (self.wanted, self.replacement):
            field.setText("")
        self.hide()

    def find_next(self) -> None:
        self._go(self._editor.textCursor().selectionEnd())

    def find_previous(self) -> None:
        self._go(self._editor.textCursor().selectionStart(), is_backward=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        selected = self._editor.textCursor().selectedText()
        if selected and "\u2029" not in selected:
            self.wanted.setText(selected)
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()

    def _close(self) -> None:
        self.hide()
        self._editor.setFocus()

    def _find_from_here(self) -> None:
        self._go(self._editor.textCursor().selectionStart())

    def _go(self, start: int, *, is_backward: bool = False) -> None:
        found, outcome = self._match(start, is_backward), ""
        if found.isNull():
            end = self._editor.document().characterCount() - 1
            found = self._match(end if is_backward else 0, is_backward)
            outcome = f"Went on from the {'end' if is_backward else 'start'}."
        if found.isNull():
            outcome = "Not found." if self.wanted.text() else ""
        else:
            self._editor.setTextCursor(found)
        self.outcome.setText(outcome)

    def _match(self, start: int, is_backward: bool = False) -> QTextCursor:
        flags = _Flag.FindBackward if is_backward else _Flag(0)
        if self.case.isChecked():
            flags |= _Flag.FindCaseSensitively
        return self._editor.document().find(self.wanted.text(), start, flags)

    def _replace(self) -> None:
        """Only a match that is in view, as the selection, is replaced."""
        cursor = self._editor.textCursor()
        found = self._match(cursor.selectionStart())
        ends = [(own.selectionStart(), own.selectionEnd()) for own in (cursor, found)]
        if not found.isNull() and ends[0] == ends[1]:
            found.insertText(self.replacement.text())
        self.find_next()

    def _replace_all(self) -> None:
        """As one step of undo."""
        block, count, found = QTextCursor(self._editor.document()), 0, self._match(0)
        block.beginEditBlock()
        while not found.isNull():
            found.insertText(self.replacement.text())
            count, found = count + 1, self._match(found.position())
        block.endEditBlock()
        self.outcome.setText(f"Replaced {count:,}.")
