"""The Insight panel. It shows what it is given, and computes nothing."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from ownhand.style.register.features import FEATURES, MEASURES, Feature
from ownhand.style.register.reference import USUAL
from ownhand_desktop.insight.chart import Chart
from ownhand_desktop.insight.requests import Studied
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.widgets import button, label, row, scrolling, tabs

if TYPE_CHECKING:
    from ownhand.style.habits.table import Entry
    from ownhand.style.register.analysis import Analysis

_NO_HABITS = "Nothing in these samples stands out from other writing by more than chance."
_NO_FEATURES = "Nothing in this draft stands out from other writing by more than chance."
_TURN = {True: "Leave this out of Rewrite", False: "Use this in Rewrite"}
_OFF = "Left out of Rewrite."
_CHANCE_DEVIATIONS, _LEAST_RATIO = 2.0, 1.5
_AXES = (
    "Each line runs between two ways of writing. The shapes show where you lie, and the grey "
    "names where familiar kinds of writing do."
)


@dataclass(frozen=True)
class Habit:
    row: Row
    feature: str = ""
    """What a click on it highlights in the draft."""
    entry: "Entry | None" = None


@dataclass(frozen=True)
class Use:
    feature: Feature
    count: int
    expected: float
    """In other writing of this length."""

    @property
    def surprise(self) -> float:
        """In deviations, or 0 if it is much as usual. The root of a count has one of a half."""
        low, high = sorted((self.count, self.expected))
        return 2 * (math.sqrt(high) - math.sqrt(low)) * (high >= _LEAST_RATIO * low)


class InsightPanel(QWidget):
    picked = Signal(str)
    """The name of a feature to highlight, or "" for none."""
    turned = Signal(str, bool)
    """The key of an entry of the table, and whether it is to be on."""
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.status, self.drift = Chart(), label(look="muted"), label()
        self.profile_status, self.hint = label(look="muted"), label(look="muted")
        self.habits = Rows[Habit]("Habits of the profile", lambda habit: habit.row, wraps=True)
        self.features = Rows[Use]("Features of the draft", _describe)
        self.turn_button, self.no_features = button(_TURN[True], self._turn), label(look="muted")
        self.tabs = tabs("Habits, tone and features")
        self._lay_out()
        self.habits.picked.connect(lambda habit: self.picked.emit(habit.feature))
        self.habits.selectionModel().selectionChanged.connect(self._offer_turn)
        self.features.picked.connect(lambda use: self.picked.emit(use.feature.name))

    def show_analysis(self, analysis: "Analysis | None", status: str, picked: str = "") -> None:
        _tell(self.status, status)
        uses = [] if analysis is None else _uses(analysis)
        chosen = (number for number, use in enumerate(uses) if use.feature.name == picked)
        self.features.show_items(uses, next(chosen, None))
        _tell(self.no_features, _NO_FEATURES if analysis and not uses else "")

    def show_writer(self, studied: Studied | None, status: str) -> None:
        habits = _habits(studied) if studied else []
        _tell(self.profile_status, status or ("" if habits else _NO_HABITS))
        self.habits.show_items(habits)
        self._offer_turn()

    def update_habits(self, studied: Studied) -> None:
        """After an entry was turned on or off. The selection stays."""
        self.habits.show_items(_habits(studied), self.habits.currentIndex().row())
        self._offer_turn()

    def show_drift(self, text: str) -> None:
        _tell(self.drift, text)

    def _entry(self) -> "Entry | None":
        return next((habit.entry for habit in self.habits.selected()), None)

    def _offer_turn(self) -> None:
        entry = self._entry()
        self.turn_button.setVisible(any(habit.entry for habit in self.habits.items))
        self.turn_button.setEnabled(entry is not None)
        self.turn_button.setText(_TURN[entry is None or entry.is_on])

    def _turn(self) -> None:
        if entry := self._entry():
            self.turned.emit(entry.key, not entry.is_on)

    def _lay_out(self) -> None:
        own, tone, used = QVBoxLayout(), QVBoxLayout(), QVBoxLayout()
        own.addWidget(self.habits, 1)
        own.addWidget(self.profile_status)
        own.addWidget(self.turn_button)
        for widget in (label(_AXES, look="muted"), self.chart, self.drift, self.status):
            tone.addWidget(widget)
        tone.addStretch()
        used.addWidget(self.no_features)
        used.addWidget(self.features, 1)
        used.addWidget(self.hint)
        for title, column in (("Your habits", own), ("Tone", tone), ("In this draft", used)):
            column.setContentsMargins(0, 8, 0, 0)
            page = scrolling(title, column)
            self.tabs.addTab(page, title)
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setExpanding(True)
        self.tabs.tabBar().setDrawBase(False)
        top = row(label("Insight", size=1.25), button("Close", self.dismissed.emit, "quiet"))
        top.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 10, 16, 12)
        layout.addLayout(top)
        layout.addWidget(self.tabs, 1)
        self.drift.hide()


def _habits(studied: Studied) -> list[Habit]:
    """First the table, which has what a friend would notice, and then the habits of grammar."""
    own = [
        Habit(Row(str(e), str(e.example)) if e.is_on else Row(str(e), _OFF, "warning"), entry=e)
        for e in studied.table
    ]
    return own + [
        Habit(Row(str(habit), "\n".join(map(str, habit.examples[:1]))), habit.feature.name)
        for habit in studied.writer.habits
    ]


def _describe(use: Use) -> Row:
    usual = f"{use.expected:,.0f}" if use.expected >= 1 else "less than 1"
    name = use.feature.label
    return Row(name[:1].upper() + name[1:], f"{use.count:,} here, where {usual} is usual")


def _tell(widget: QLabel, text: str) -> None:
    widget.setText(text)
    widget.setVisible(bool(text))


def _uses(analysis: "Analysis") -> list[Use]:
    """Only those that chance does not explain, with the furthest from the usual first."""
    uses = [
        Use(
            feature,
            len(analysis.spans[feature.name]),
            USUAL[feature.name][0] * analysis.words / 100,
        )
        for feature in FEATURES
        if analysis.spans[feature.name] and feature.name not in MEASURES
    ]
    marked = (use for use in uses if use.surprise >= _CHANCE_DEVIATIONS)
    return sorted(marked, key=lambda use: -use.surprise)
