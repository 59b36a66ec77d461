"""Small widgets. Each shows its text as text, where Qt by default would guess at HTML."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QMimeData, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextDocument
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
    QTabWidget,
    QWidget,
)

from ownhand_desktop.clipboard import plain_data
from ownhand_desktop.settings.theme import colour


def set_look(widget: QWidget, look: str) -> None:
    """One of the variants in `window.qss`."""
    if (widget.property("look") or "") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def as_plain(widget: QLabel) -> QLabel:
    widget.setTextFormat(Qt.TextFormat.PlainText)
    return widget


def label(text: str = "", *, is_heading: bool = False, size: float = 1.0, look: str = "") -> QLabel:
    """A larger `size` is a heading too."""
    widget = as_plain(QLabel(wordWrap=True))
    widget.setText(text)
    font = widget.font()
    font.setBold(is_heading or size > 1)
    font.setPointSizeF(font.pointSizeF() * size)
    widget.setFont(font)
    set_look(widget, look)
    return widget


def button(text: str, action: Callable[[], object], look: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: action())
    set_look(widget, look)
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
    set_look(widget, "menu")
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


def tab_bar(name: str, titles: Sequence[str], look: str = "") -> QTabBar:
    bar = QTabBar(drawBase=False, usesScrollButtons=False)
    bar.setAccessibleName(name)
    set_look(bar, look)
    for title in titles:
        bar.addTab(title)
    return bar


def scrolling(name: str, layout: QLayout) -> QScrollArea:
    area, page = QScrollArea(widgetResizable=True), QWidget()
    set_look(page, "bare")
    page.setLayout(layout)
    area.setWidget(page)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def text_view(name: str) -> QPlainTextEdit:
    """Read-only, and copies as plain text."""
    view = _TextView(readOnly=True)
    view.setAccessibleName(name)
    return view


class _TextView(QPlainTextEdit):
    def createMimeDataFromSelection(self) -> QMimeData:
        return plain_data(as_lines(self.textCursor().selectedText()))


def confirm(
    parent: QWidget,
    question: str,
    answer: str,
    action: Callable[[], object],
    refusal: str = "Cancel",
) -> None:
    ask(parent, question, {answer: action}, refusal)


def ask(
    parent: QWidget,
    question: str,
    answers: Mapping[str, Callable[[], object]],
    refusal: str = "Cancel",
    dangerous: str = "",
) -> None:
    """Run the action of the answer that the user picks. `refusal` is the default.

    The answer that is `dangerous` cannot be undone, and is red.
    """
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Ownhand", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for answer, action in answers.items():
        agree = box.addButton(answer, QMessageBox.ButtonRole.DestructiveRole)
        if answer == dangerous:
            red = colour("danger").name()
            agree.setStyleSheet(f"color: {red}; border-color: {red};")
        agree.clicked.connect(partial(lambda run, _=False: run(), action))
    box.setDefaultButton(box.addButton(refusal, QMessageBox.ButtonRole.RejectRole))
    box.open()


def come_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def exact_text(document: QTextDocument) -> str:
    """`toPlainText` would turn no-break spaces into ordinary ones."""
    return as_lines(document.toRawText())


def as_lines(text: str) -> str:
    return text.replace("\u2029", "\n").replace("\u2028", "\n")
