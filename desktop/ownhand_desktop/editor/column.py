"""A page of plain text in a centred column."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from ownhand_desktop.widgets import set_look

# A plain-text view cannot space its lines, so these are faces that leave room between them.
_FACES = '"Noto Serif", "Iowan Old Style", "Sitka Text", Georgia, serif'
_TEXT_SIZE = 1.35
_LINE = "Some seventy letters and spaces make a line that the eye follows at ease."
_LEAST_MARGIN, _TOP = 20, 14


class Column(QPlainTextEdit):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        set_look(self, "page")

    def set_zoom(self, zoom: float) -> None:
        # The application's style sheet would undo `setFont` at each change of theme.
        size = QApplication.font().pointSizeF() * _TEXT_SIZE * zoom
        self.setStyleSheet(f"Column {{ font-family: {_FACES}; font-size: {size:.1f}pt; }}")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._centre()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._centre()
        super().resizeEvent(event)

    def _centre(self) -> None:
        margin = max(
            (self.width() - self.fontMetrics().horizontalAdvance(_LINE)) // 2, _LEAST_MARGIN
        )
        if margin != self.viewportMargins().left():
            self.setViewportMargins(margin, _TOP, margin, 0)
        self.resized.emit()
