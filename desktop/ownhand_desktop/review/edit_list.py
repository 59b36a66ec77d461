"""The edits, grouped by reason, each with a box to accept or reject it."""

from collections import defaultdict

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from ownhand.text.edits import Edit
from ownhand.text.revision import Revision
from ownhand_desktop.review.diff import visible, word_changes


class _WrappingRows(QStyledItemDelegate):
    """A tree wraps its text, but by itself leaves each row one line high."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        # Room is left for the indentation and the tick box.
        levels = 3.5 if index.parent().isValid() else 2.5
        width = self._tree.viewport().width() - int(levels * self._tree.indentation())
        needed = self._tree.fontMetrics().boundingRect(
            0, 0, width, 0, Qt.TextFlag.TextWordWrap, index.data()
        )
        return QSize(width, needed.height() + 6)


class EditList(QTreeWidget):
    choice_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setWordWrap(True)
        self.setItemDelegate(_WrappingRows(self))
        self.setAccessibleName("Changes")
        self.rows: dict[Edit, QTreeWidgetItem] = {}
        self.itemChanged.connect(lambda: self.choice_changed.emit())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def show_revision(self, revision: Revision) -> None:
        self.rows = {}
        self.clear()
        by_reason = defaultdict(list)
        for edit in revision.edits:
            by_reason[edit.reason].append(edit)
        for reason, edits in by_reason.items():
            group = QTreeWidgetItem([reason])
            group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            for edit in edits:
                (change,) = word_changes(revision.original, [edit])
                item = QTreeWidgetItem(group, [f"{visible(change.old)}  →  {visible(change.new)}"])
                item.setCheckState(0, Qt.CheckState.Checked)
                self.rows[edit] = item
            self.addTopLevelItem(group)
        self.expandAll()

    def accepted(self) -> list[Edit]:
        ticked = (e for e, item in self.rows.items() if item.checkState(0) == Qt.CheckState.Checked)
        return sorted(ticked, key=lambda edit: edit.span)

    def set_all(self, *, is_accepted: bool) -> None:
        state = Qt.CheckState.Checked if is_accepted else Qt.CheckState.Unchecked
        # The view would measure each row and its group anew.
        with QSignalBlocker(self.model()):
            for item in self.rows.values():
                item.setCheckState(0, state)
        self.viewport().update()
        self.choice_changed.emit()
