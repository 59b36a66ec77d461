"""The card that a mark in the text opens, whatever the mark is about."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ownhand.text.edits import Span
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.widgets import button, label, set_look

_GAP, _MARGIN = 6, 14


class MarkCard(QFrame):
    """It lies over the editor, in `parent`. A subclass fills it, and says where its mark is."""

    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        set_look(self, "card")
        self._editor = editor
        self._came_from: QWidget = editor
        self.was, self.reason, self.outcome = label(), label(look="muted"), label()
        self.wordings = Rows[tuple[str, str]]("Other wordings", lambda w: Row(w[1]), wraps=True)
        """Each is a replacement, and how it reads."""
        self._buttons = QHBoxLayout()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_MARGIN, 10, _MARGIN, 10)
        for widget in (self.was, self.outcome, self.reason, self.wordings):
            layout.addWidget(widget)
        layout.addLayout(self._buttons)
        self.hide()
        editor.keyed.connect(self.close_card)
        for signal in (editor.resized, editor.verticalScrollBar().valueChanged):
            signal.connect(self._place, Qt.ConnectionType.QueuedConnection)

    def close_card(self) -> None:
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            (self._came_from if self._came_from.isVisible() else self._editor).setFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_card()
        else:
            super().keyPressEvent(event)

    def _span(self) -> Span | None:
        """Of the mark, in the editor's text. None if the card is closed."""
        raise NotImplementedError

    def _add_buttons(self, *buttons: QPushButton) -> None:
        for each in buttons:
            self._buttons.addWidget(each)
        self._buttons.addStretch()
        self._buttons.addWidget(button("Close", self.close_card, "quiet"))

    def _open(self) -> None:
        self.show()
        self.raise_()
        self._place()

    def _take_focus(self) -> None:
        if self._span() is not None:
            self._came_from = self.window().focusWidget() or self._editor
            parts = (self.wordings, *self.findChildren(QPushButton))
            next(p for p in parts if p.isVisibleTo(self) and p.isEnabled()).setFocus()

    def _place(self) -> None:
        """Under its mark, or over it if there is more room there."""
        parent, editor = self.parentWidget(), self._editor
        if parent is None or (span := self._span()) is None:
            return
        corner = editor.viewport().mapTo(parent, QPoint())
        lines = editor.box_of(span).translated(corner)
        page = QRect(corner, editor.viewport().size())
        self.setVisible(lines.intersects(page.adjusted(-1, 0, 1, 0)))
        self.wordings.setFixedHeight(0)
        width = min(max(page.width() + _MARGIN, self.minimumSizeHint().width()), parent.width())
        self.resize(width, self.height())
        if layout := self.layout():
            layout.activate()
        above, below = lines.top() - page.top() - _GAP, page.bottom() - lines.bottom() - _GAP
        fixed = self.heightForWidth(width)
        wanted = self.wordings.whole_height() + 2 if self.wordings.isVisibleTo(self) else 0
        is_below = fixed + wanted <= below or below >= above
        listed = min(wanted, max((below if is_below else above) - fixed, page.height() // 4))
        self.wordings.setFixedHeight(listed)
        height = fixed + listed
        top = lines.bottom() + _GAP if is_below else lines.top() - _GAP - height
        left = min(page.left() + (page.width() - width) // 2, parent.width() - width)
        self.setGeometry(max(left, 0), max(min(top, parent.height() - height), 0), width, height)
