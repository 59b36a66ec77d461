"""The findings, by kind. One choice covers every mention of a thing."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem

from ownhand.privacy.finding import HIDDEN_MARK, Action, Finding
from ownhand_resources import table

_REASON = Qt.ItemDataRole.UserRole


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
        self.boxes: dict[Finding, QComboBox] = {}
        self.currentItemChanged.connect(
            lambda item: self.explained.emit(item.data(0, _REASON) if item else "")
        )

    def show_findings(self, text: str, findings: Sequence[Finding]) -> None:
        self.boxes = {}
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
                for mentions in kinds[kind].values():
                    group.setData(0, _REASON, mentions[0].reason)
                    self._add_row(group, text, mentions)
        self.expandAll()

    def chosen(self) -> dict[Finding, Action]:
        return {finding: box.currentData() for finding, box in self.boxes.items()}

    def _add_row(self, group: QTreeWidgetItem, text: str, mentions: Sequence[Finding]) -> None:
        first = max(mentions, key=lambda finding: finding.span.end - finding.span.start)
        shown = first.shown(text) + (f"  ({len(mentions)} times)" if len(mentions) > 1 else "")
        item = QTreeWidgetItem(group, [shown])
        item.setData(0, _REASON, first.reason)
        box = _ActionBox()
        box.setAccessibleName(shown)
        for action in ("keep", "generalize", "remove"):
            if action != "generalize" or first.kind != HIDDEN_MARK:
                box.addItem(action.capitalize(), action)
        box.setCurrentIndex(box.findData(first.default))
        box.currentIndexChanged.connect(lambda: self.choice_changed.emit())
        self.setItemWidget(item, 1, box)
        self.boxes |= dict.fromkeys(mentions, box)
