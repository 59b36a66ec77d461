"""The bar that narrows a list of samples by text, source and date."""

import datetime
from collections.abc import Iterable

from PySide6.QtCore import QDate, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDateEdit, QWidget

from ownhand.store.records import Filter
from ownhand_desktop.dialogs import choice, line
from ownhand_desktop.widgets import row

_PAUSE_MILLISECONDS = 150


class Day(QWidget):
    def __init__(self, name: str, first: QDate) -> None:
        super().__init__()
        self.is_used, self.date = QCheckBox(name), QDateEdit(first)
        self.date.setCalendarPopup(True)
        self.date.setDisplayFormat("yyyy-MM-dd")
        self.date.setAccessibleName(name)
        self.date.setEnabled(False)
        self.is_used.toggled.connect(self.date.setEnabled)
        layout = row(self.is_used, self.date)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def value(self) -> datetime.date | None:
        day = self.date.date()
        is_used = self.is_used.isChecked()
        return datetime.date(day.year(), day.month(), day.day()) if is_used else None


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        today = QDate.currentDate()
        self.search, self.source = line("Search"), choice("Source", [])
        self.search.setClearButtonEnabled(True)
        self.source.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.source.setMinimumContentsLength(14)
        self.since, self.until = Day("From", today.addYears(-1)), Day("To", today)
        self.flagged = QCheckBox("Flagged")
        layout = row(self.search, self.source, self.since, self.until, self.flagged)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        pause.timeout.connect(self.changed)
        signals = [self.search.textChanged, self.source.currentIndexChanged, self.flagged.toggled]
        for day in (self.since, self.until):
            signals += [day.is_used.toggled, day.date.dateChanged]
        for signal in signals:
            signal.connect(lambda: pause.start())

    def offer_sources(self, sources: Iterable[str]) -> None:
        chosen = self.value().source
        names = sorted(set(sources))
        self.source.blockSignals(True)
        self.source.clear()
        self.source.addItems(["All sources", *names])
        self.source.setCurrentIndex(names.index(chosen) + 1 if chosen in names else 0)
        self.source.blockSignals(False)

    def value(self) -> Filter:
        source = self.source.currentText() if self.source.currentIndex() > 0 else None
        return Filter(self.search.text(), source, self.since.value(), self.until.value())
