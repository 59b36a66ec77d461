"""Small widgets. Each shows its text as text, where Qt by default would guess at HTML."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QMimeData, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextDocument
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QWidget,
)

from ownhand_desktop.clipboard import plain_data


def label(text: str = "", *, is_heading: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(True)
    widget.setText(text)
    font = widget.font()
    font.setBold(is_heading)
    widget.setFont(font)
    return widget


def button(text: str, action: Callable[[], object]) -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    return widget


def action(
    parent: QObject, text: str, keys: str, run: Callable[[], object], tip: str = ""
) -> QAction:
    made = QAction(text, parent, shortcut=QKeySequence(keys))
    made.setToolTip(f"{tip or made.iconText()} ({keys})" if keys else tip)
    made.triggered.connect(lambda: run())
    return made


def fill_menu(menu: QMenu, groups: Sequence[Sequence[QAction]]) -> None:
    for group in groups:
        menu.addActions(group)
        menu.addSeparator()


def menu_button(text: str, groups: Sequence[Sequence[QAction]]) -> QPushButton:
    widget = QPushButton(text)
    widget.setMenu(menu := QMenu(widget))
    fill_menu(menu, groups)
    return widget


def row(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget)
    return layout


def tabs(name: str) -> QTabWidget:
    widget = QTabWidget()
    for part in (widget, widget.tabBar()):
        part.setAccessibleName(name)
    return widget


def text_view(name: str) -> QPlainTextEdit:
    """Read-only, and copies as plain text."""
    view = _TextView(readOnly=True)
    view.setAccessibleName(name)
    return view


class _TextView(QPlainTextEdit):
    def createMimeDataFromSelection(self) -> QMimeData:
        return plain_data(as_lines(self.textCursor().selectedText()))


def confirm(parent: QWidget, question: str, answer: str, action: Callable[[], object]) -> None:
    """Run `action` if the user picks `answer`. Cancel is the default."""
    box = QMessageBox(QMessageBox.Icon.Question, "Ownhand", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    agree = box.addButton(answer, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    agree.clicked.connect(lambda: action())
    box.open()


def exact_text(document: QTextDocument) -> str:
    """`toPlainText` would turn no-break spaces into ordinary ones."""
    return as_lines(document.toRawText())


def as_lines(text: str) -> str:
    return text.replace("\u2029", "\n").replace("\u2028", "\n")
