"""What a program can see to be wrong with a view: a part that is clipped, or has no name."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QProgressBar,
    QWidget,
)

SMALLEST_SCREEN = QSize(1024, 700)


def flaws(view: QWidget, screen: QSize = SMALLEST_SCREEN) -> Iterator[str]:
    if view.size().boundedTo(screen) != view.size():
        yield f"it takes {view.width()} x {view.height()}"
    for widget in view.findChildren(QWidget):
        if widget.window() is view and not _is_part(widget):
            if _is_nameless(widget):
                yield f"a {type(widget).__name__} in {type(widget.parent()).__name__} has no name"
            if widget.objectName() == "qt_toolbar_ext_button" and widget.isVisible():
                yield "the toolbar does not fit"
            if isinstance(widget, QLabel | QAbstractButton) and _is_clipped(widget):
                yield f"“{widget.text()[:40]}” is clipped"


def _is_nameless(widget: QWidget) -> bool:
    is_met = widget.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(widget, QProgressBar)
    interface = QAccessible.queryAccessibleInterface(widget)
    return bool(is_met) and not (widget.accessibleName() or interface.text(QAccessible.Text.Name))


def _is_clipped(widget: QLabel | QAbstractButton) -> bool:
    if not widget.isVisible() or not widget.text():
        return False
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    return widget.minimumSizeHint().width() > widget.width()


def _is_part(widget: QWidget) -> bool:
    """Of a list or a field, which speaks for it."""
    parent = widget.parentWidget()
    is_whole = isinstance(parent, QComboBox | QAbstractItemView | QAbstractSpinBox)
    return parent is not None and (is_whole or _is_part(parent))
