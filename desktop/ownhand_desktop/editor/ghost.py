"""Paints grey text after the cursor, wrapped like the draft."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPalette, QTextLayout
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from ownhand_desktop.settings.theme import colour

_PADDING = 8


def ghost_layout(editor: QPlainTextEdit, text: str) -> QTextLayout:
    """In the viewport's coordinates."""
    caret, margin = editor.cursorRect(), editor.document().documentMargin()
    right, metrics = editor.viewport().width() - margin, editor.fontMetrics()
    left, top = caret.left() + 1.0, float(caret.top())
    if left + metrics.horizontalAdvance(text.lstrip().partition(" ")[0] + " ") > right:
        text, left, top = text.lstrip(), margin, top + caret.height()
    layout = QTextLayout(text, editor.font())
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(right - left)
        line.setPosition(QPointF(left, top))
        left, top = margin, top + caret.height()
    layout.endLayout()
    return layout


def paint_ghost(editor: QPlainTextEdit, text: str, hint: str) -> None:
    layout, palette = ghost_layout(editor, text), editor.palette()
    with QPainter(editor.viewport()) as painter:
        # Further lines may lie over the next paragraph.
        for number in range(layout.lineCount()):
            box = layout.lineAt(number).rect()
            painter.fillRect(QRectF(box).adjusted(0, 0, 0, 1), palette.base())
        painter.setPen(palette.color(QPalette.ColorRole.PlaceholderText))
        layout.draw(painter, QPointF())
        if hint:
            painter.setFont(QApplication.font())
            box = QRectF(painter.fontMetrics().boundingRect(hint))
            box.adjust(0, 0, 2 * _PADDING, _PADDING)
            box.moveTopLeft(QPointF(0, layout.boundingRect().bottom() + _PADDING))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("accent_tint"))
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(colour("accent"))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, hint)
