"""The Insight panel. It shows what it is given, and computes nothing."""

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
    from ownhand.style.register.analysis import Analysis

_NO_HABITS = "Nothing in these samples stands out from other writing by more than chance."
_AXES = (
    "Each line runs between two ways of writing. The shapes show where you lie, and the grey "
    "names where familiar kinds of writing do."
)


@dataclass(frozen=True)
class Habit:
    row: Row
    feature: str = ""
    """What a click on it highlights in the draft."""


@dataclass(frozen=True)
class Use:
    feature: Feature
    count: int
    expected: float
    """In other writing of this length."""


class InsightPanel(QWidget):
    picked = Signal(str)
    """The name of a feature to highlight, or "" for none."""
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.status, self.drift = Chart(), label(look="muted"), label()
        self.profile_status, self.hint = label(look="muted"), label(look="muted")
        self.habits = Rows[Habit]("Habits of the profile", lambda habit: habit.row, wraps=True)
        self.features = Rows[Use]("Features of the draft", _describe)
        self.tabs = tabs("Habits, tone and features")
        self._lay_out()
        self.habits.picked.connect(lambda habit: self.picked.emit(habit.feature))
        self.features.picked.connect(lambda use: self.picked.emit(use.feature.name))

    def show_analysis(self, analysis: "Analysis | None", status: str, picked: str = "") -> None:
        _tell(self.status, status)
        uses = [] if analysis is None else _uses(analysis)
        chosen = (number for number, use in enumerate(uses) if use.feature.name == picked)
        self.features.show_items(uses, next(chosen, None))

    def show_writer(self, studied: Studied | None, status: str) -> None:
        """First the habits that a friend would notice, then those of grammar."""
        habits = [Habit(Row(str(h), str(h.example))) for h in (studied.notable if studied else ())]
        for own in studied.writer.habits if studied else ():
            habits.append(
                Habit(Row(str(own), "\n".join(map(str, own.examples[:1]))), own.feature.name)
            )
        _tell(self.profile_status, status or ("" if habits else _NO_HABITS))
        self.habits.show_items(habits)

    def show_drift(self, text: str) -> None:
        _tell(self.drift, text)

    def _lay_out(self) -> None:
        own, tone, used = QVBoxLayout(), QVBoxLayout(), QVBoxLayout()
        own.addWidget(self.habits, 1)
        own.addWidget(self.profile_status)
        for widget in (label(_AXES, look="muted"), self.chart, self.drift, self.status):
            tone.addWidget(widget)
        tone.addStretch()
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


def _describe(use: Use) -> Row:
    usual = f"{use.expected:,.0f}" if use.expected >= 1 else "less than 1"
    name = use.feature.label
    return Row(name[:1].upper() + name[1:], f"{use.count:,} here, where {usual} is usual")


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
