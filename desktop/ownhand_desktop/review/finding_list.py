"""The findings, by kind. One choice covers every mention of a thing."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from ownhand.privacy.finding import HIDDEN_MARK, Action, Finding
from ownhand_resources import table

_REASON = Qt.ItemDataRole.UserRole
_ROWS_AHEAD = 80


class _ActionBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the list must not change what is removed."""
        event.ignore()


class FindingList(QTreeWidget):
    choice_changed = Signal()
    explained = Signal(str)
    """Why the current row matters."""

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setHeaderHidden(True)
        self.setAccessibleName("Details")
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().averageCharWidth() * 18)
        self.chosen: dict[Finding, Action] = {}
        self.boxes: dict[Finding, QComboBox] = {}
        """Made as their rows come near the view: a long draft has thousands."""
        self._boxless: dict[QTreeWidgetItem, Sequence[Finding]] = {}
        self.setUniformRowHeights(True)
        self._row_size = _ActionBox().sizeHint()
        self.verticalScrollBar().valueChanged.connect(lambda: self._add_boxes(self.itemAt(0, 0)))
        self.currentItemChanged.connect(
            lambda item: self.explained.emit(item.data(0, _REASON) if item else "")
        )

    def show_findings(self, text: str, findings: Sequence[Finding]) -> None:
        self.chosen, self.boxes, self._boxless = {}, {}, {}
        self.clear()
        kinds = defaultdict[str, defaultdict[object, list[Finding]]](lambda: defaultdict(list))
        for finding in findings:
            kinds[finding.kind][finding._subject, finding.default].append(finding)
        for kind, about in table("leak_kinds").items():
            if kind in kinds:
                group = QTreeWidgetItem(self, [about["heading"]])
                font = group.font(0)
                font.setBold(True)
                group.setFont(0, font)
                group.setSizeHint(1, self._row_size)
                for mentions in kinds[kind].values():
                    group.setData(0, _REASON, mentions[0].reason)
                    self._add_row(group, text, mentions)
        self.expandAll()
        self._add_boxes(self.topLevelItem(0))

    def _add_row(self, group: QTreeWidgetItem, text: str, mentions: Sequence[Finding]) -> None:
        first = max(mentions, key=lambda finding: finding.span.end - finding.span.start)
        shown = first.shown(text) + (f"  ({len(mentions)} times)" if len(mentions) > 1 else "")
        item = QTreeWidgetItem(group, [shown])
        item.setData(0, _REASON, first.reason)
        self.chosen |= dict.fromkeys(mentions, first.default)
        self._boxless[item] = mentions

    def _add_boxes(self, item: QTreeWidgetItem | None) -> None:
        for _ in range(_ROWS_AHEAD):
            if item is None:
                return
            if mentions := self._boxless.pop(item, None):
                self._add_box(item, mentions)
            item = self.itemBelow(item)

    def _add_box(self, item: QTreeWidgetItem, mentions: Sequence[Finding]) -> None:
        def choose() -> None:
            self.chosen |= dict.fromkeys(mentions, box.currentData())
            self.choice_changed.emit()

        box, first = _ActionBox(), mentions[0]
        box.setAccessibleName(item.text(0))
        for action in ("keep", "generalize", "remove"):
            if action != "generalize" or first.kind != HIDDEN_MARK:
                box.addItem(action.capitalize(), action)
        box.setCurrentIndex(box.findData(first.default))
        box.currentIndexChanged.connect(choose)
        self.setItemWidget(item, 1, box)
        self.boxes |= dict.fromkeys(mentions, box)
