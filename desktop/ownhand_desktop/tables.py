"""A table over plain values. Only the rows in view are ever drawn, so it can hold any number."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

Row = TypeVar("Row")
_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()


class _Model(QAbstractTableModel, Generic[Row]):
    def __init__(self, parent: QTableView, columns: Mapping[str, Callable[[Row], str]]) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = ()
        self._titles, self._cells = list(columns), list(columns.values())

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._cells)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        # No tooltips: Qt would read them as HTML.
        is_shown = role == Qt.ItemDataRole.DisplayRole
        return self._cells[index.column()](self.rows[index.row()]) if is_shown else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._titles[section] if is_title else None


class Table(QTableView, Generic[Row]):
    """The first column takes the width that is left."""

    def __init__(self, name: str, columns: Mapping[str, Callable[[Row], str]]) -> None:
        super().__init__()
        self._model = _Model(self, columns)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setVisible(len(columns) > 1)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setDefaultSectionSize(self.fontMetrics().averageCharWidth() * 22)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def count(self) -> int:
        return len(self.rows)

    def show_rows(self, rows: Sequence[Row]) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()

    def selected(self) -> list[Row]:
        # By ranges: asking Qt for each row of a large selection takes seconds.
        selection = self.selectionModel().selection()
        parts = [selection.at(number) for number in range(selection.count())]
        numbers = {number for part in parts for number in range(part.top(), part.bottom() + 1)}
        return [self.rows[number] for number in sorted(numbers)]
