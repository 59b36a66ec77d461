"""The Insight panel. It shows what it is given, and computes nothing."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QLabel, QListWidget, QVBoxLayout, QWidget

from ownhand.style.register.features import FEATURES, MEASURES, Feature
from ownhand.style.register.reference import USUAL
from ownhand_desktop.insight.chart import Chart
from ownhand_desktop.tables import Table
from ownhand_desktop.widgets import label, tabs

if TYPE_CHECKING:
    from ownhand.style.register.analysis import Analysis
    from ownhand.style.register.writer import WriterRegister

_NO_HABITS = "Nothing in these samples stands out from other writing by more than chance."


@dataclass(frozen=True)
class Use:
    feature: Feature
    count: int
    expected: float
    """In other writing of this length."""


class InsightPanel(QWidget):
    picked = Signal(str)
    """The name of a feature to highlight, or "" for none."""

    def __init__(self) -> None:
        super().__init__()
        self._habits: list[str] = []
        self.chart, self.status, self.drift = Chart(), label(), label()
        self.profile_status, self.hint = label(), label()
        self.features: Table[Use] = Table(
            "Features of the draft",
            {
                "Feature": lambda use: use.feature.label,
                "Uses": lambda use: f"{use.count:,}",
                "Usual": lambda use: f"{use.expected:,.0f}" if use.expected >= 1 else "under 1",
            },
        )
        self.features.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.features.setWordWrap(True)
        self.features.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for column in (1, 2):
            self.features.setColumnWidth(column, 9 * self.fontMetrics().averageCharWidth())
        self.habits = QListWidget()
        self.habits.setWordWrap(True)
        self.habits.setSpacing(3)
        self.habits.setAccessibleName("Habits of the profile")
        self.habits.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lay_out()
        self.features.selectionModel().selectionChanged.connect(self._pick_feature)
        self.habits.itemSelectionChanged.connect(self._pick_habit)

    def show_analysis(self, analysis: "Analysis | None", status: str, picked: str = "") -> None:
        _tell(self.status, status)
        uses = [] if analysis is None else _uses(analysis)
        self.features.show_rows(uses)
        for row, use in enumerate(uses):
            if use.feature.name == picked and not self.habits.selectedItems():
                self.features.selectRow(row)

    def show_writer(self, writer: "WriterRegister | None", status: str) -> None:
        habits = writer.habits if writer else ()
        _tell(self.profile_status, status or ("" if habits else _NO_HABITS))
        self.habits.clear()
        self._habits = [habit.feature.name for habit in habits]
        self.habits.addItems(["\n    ".join(map(str, [h, *h.examples])) for h in habits])

    def show_drift(self, text: str) -> None:
        _tell(self.drift, text)

    def _lay_out(self) -> None:
        own = QWidget()
        column = QVBoxLayout(own)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.profile_status)
        column.addWidget(self.habits, 1)
        self.profile_status.setMargin(4)
        self.tabs = tabs("Habits and features")
        self.tabs.addTab(own, "Your habits")
        self.tabs.addTab(self.features, "In this draft")
        layout = QVBoxLayout(self)
        for widget in (self.chart, self.status, self.drift):
            layout.addWidget(widget)
        layout.addWidget(self.tabs, 1)
        layout.addWidget(self.hint)
        self.drift.hide()
        self.tabs.setMinimumHeight(10 * self.fontMetrics().height())

    def _pick_feature(self) -> None:
        uses = self.features.selected()
        if uses:
            self.habits.clearSelection()
        if uses or not self.habits.selectedItems():
            self.picked.emit(uses[0].feature.name if uses else "")

    def _pick_habit(self) -> None:
        rows = [index.row() for index in self.habits.selectedIndexes()]
        if rows:
            self.features.clearSelection()
        if rows or not self.features.selected():
            self.picked.emit(self._habits[rows[0]] if rows else "")


def _tell(widget: QLabel, text: str) -> None:
    widget.setText(text)
    widget.setVisible(bool(text))


def _uses(analysis: "Analysis") -> list[Use]:
    """Those furthest above the usual come first, with chance allowed for."""
    uses = [
        Use(
            feature,
            len(analysis.spans[feature.name]),
            USUAL[feature.name][0] * analysis.words / 100,
        )
        for feature in FEATURES
        if analysis.spans[feature.name] and feature.name not in MEASURES
    ]
    return sorted(uses, key=lambda use: use.expected**0.5 - use.count**0.5)
