"""A list whose rows have a title and a note. Only the rows in view are described and drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ownhand_desktop.settings.theme import colour

Item = TypeVar("Item")
_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_ACROSS, _DOWN, _BAR_HEIGHT = 10, 6, 6
_LONGEST_TIP = 2000
_WRAP = Qt.TextFlag.TextWordWrap


@dataclass(frozen=True)
class Row:
    title: str = field(repr=False)
    note: str = field(default="", repr=False)
    tone: str = "muted"
    """The colour of the note."""
    bars: Sequence[tuple[float, str, str]] = ()
    """The length of each from 0 to 1, its caption and its colour."""
    is_open: bool | None = None
    """Set for the heading of a group. It is one line, with its note at the right."""
    found: Sequence[str] = field(default=(), repr=False)
    """A line under the title: what comes before a match, the match, and what follows."""


class _Model(QAbstractListModel, Generic[Item]):
    def __init__(self, parent: QListView, describe: Callable[[Item], Row]) -> None:
        super().__init__(parent)
        self.items: Sequence[Item] = ()
        self._describe = describe

    def row(self, index: _Index) -> Row:
        return self._describe(self.items[index.row()])

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.row(index)
        lines = row.title, "".join(row.found), *(bar[1] for bar in row.bars), row.note
        text = "\n".join(filter(None, lines))
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        # Qt guesses whether a tooltip is HTML, and wraps only one that is.
        shown = text[:_LONGEST_TIP] + "…" * (len(text) > _LONGEST_TIP)
        return f'<p style="white-space: pre-wrap">{escape(shown)}</p>'


class _Painter(QStyledItemDelegate, Generic[Item]):
    def __init__(self, view: QListView, model: _Model[Item]) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        row, width = self._model.row(index), self._view.viewport().width()
        lines = (row.title, row.note) if row.is_open is None else (row.title,)
        heights = (self._height(text, width - 2 * _ACROSS) for text in lines)
        bars = (len(row.bars) + bool(row.found)) * self._view.fontMetrics().height()
        return QSize(width, sum(heights) + bars + 2 * _DOWN + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, state, whole = self._model.row(index), option.state, option.rect.adjusted(1, 1, -1, -1)
        is_selected, is_under = (
            bool(state & flag)
            for flag in (QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_MouseOver)
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        has_focus = state & QStyle.StateFlag.State_HasFocus
        painter.setPen(colour("accent") if has_focus else Qt.GlobalColor.transparent)
        if is_selected or is_under:
            painter.setBrush(colour("accent_tint" if is_selected else "hover"))
        painter.drawRoundedRect(QRectF(whole).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        box = option.rect.adjusted(_ACROSS, _DOWN + 1, -_ACROSS, 0)
        if row.is_open is None:
            self._write(painter, box, row.title, "text")
            if row.found:
                self._draw_match(painter, box, *row.found)
            for bar in row.bars:
                self._draw_bar(painter, box, *bar)
            self._write(painter, box, row.note, row.tone)
        else:
            self._draw_heading(painter, box, row)
        painter.restore()

    def _draw_heading(self, painter: QPainter, box: QRect, row: Row) -> None:
        painter.setPen(colour(row.tone))
        painter.drawText(box, Qt.AlignmentFlag.AlignRight, row.note)
        box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(row.note) - _ACROSS)
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        self._write(painter, box, f"{'▾' if row.is_open else '▸'} {row.title}", "text")

    def _draw_match(self, painter: QPainter, box: QRect, lead: str, match: str, rest: str) -> None:
        metrics = painter.fontMetrics()
        start, width = map(metrics.horizontalAdvance, (lead, match))
        place = QRect(box.left() + start, box.top(), width, metrics.height())
        painter.fillRect(place.intersected(box), colour("selection"))
        self._write(painter, box, lead + match + rest, "text")

    def _height(self, text: str, width: int) -> int:
        metrics = self._view.fontMetrics()
        if not self._view.wordWrap():
            return metrics.height() * bool(text)
        return metrics.boundingRect(0, 0, width, 0, _WRAP, text).height() * bool(text)

    def _write(self, painter: QPainter, box: QRect, text: str, tone: str) -> None:
        """At the top of `box`, which then begins under it."""
        if not self._view.wordWrap():
            line = " ".join(text[:400].split())
            text = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, box.width())
        painter.setPen(colour(tone))
        painter.drawText(box, _WRAP if self._view.wordWrap() else Qt.TextFlag.TextSingleLine, text)
        box.setTop(box.top() + self._height(text, box.width()))

    def _draw_bar(self, painter: QPainter, box: QRect, share: float, text: str, tone: str) -> None:
        length, line = max(2.0, share * box.width() / 2), self._view.fontMetrics().height()
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(tone))
        top = box.top() + (line - _BAR_HEIGHT) / 2
        painter.drawRoundedRect(QRectF(box.left(), top, length, _BAR_HEIGHT), 2, 2)
        painter.setPen(colour("muted"))
        painter.drawText(box.adjusted(round(length) + _DOWN, 0, 0, 0), 0, text)
        box.setTop(box.top() + line)


class Rows(QListView, Generic[Item]):
    """Rows that wrap are all measured, so only a short list should wrap."""

    picked = Signal(object)
    """An item was clicked, or Enter was pressed on it."""

    def __init__(self, name: str, describe: Callable[[Item], Row], *, wraps: bool = False) -> None:
        super().__init__()
        self._model = _Model(self, describe)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        self.setAccessibleName(name)
        self.setWordWrap(wraps)
        self.setUniformItemSizes(not wraps)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda index: self.picked.emit(self.items[index.row()]))

    @property
    def items(self) -> Sequence[Item]:
        return self._model.items

    def texts(self) -> list[str]:
        return [str(self._model.index(number).data()) for number in range(len(self.items))]

    def show_items(self, items: Sequence[Item], current: int | None = None) -> None:
        """The list stays where it was scrolled to."""
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.items = items
        self._model.endResetModel()
        if current is not None:
            self.choose(current)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def update_items(self, items: Sequence[Item]) -> None:
        """As many as before, so the selection stays."""
        self._model.items = items
        self.viewport().update()

    def choose(self, number: int) -> None:
        alone = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self._model.index(number), alone)

    def selected(self) -> list[Item]:
        return [self.items[number] for number in sorted(i.row() for i in self.selectedIndexes())]

    def whole_height(self) -> int:
        return sum(map(self.sizeHintForRow, range(len(self.items))))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.currentIndex().isValid():
            self.picked.emit(self.items[self.currentIndex().row()])
        else:
            super().keyPressEvent(event)
