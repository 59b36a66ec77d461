"""Shows what an import would keep and drop, and asks who the user is where several wrote."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QVBoxLayout

from ownhand.errors import OwnhandError
from ownhand.importers.harvest import Dropped, Harvest, Item, Option
from ownhand.store.records import opening
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.profiles.requests import AddHarvest, Sift
from ownhand_desktop.tables import Table
from ownhand_desktop.widgets import button, label, row, tabs, text_view

if TYPE_CHECKING:
    from ownhand.library import Added

_WHO = "Several people wrote this. Tick each name that is you."
_WHICH = "Tick the column that holds your writing."


class Ticks(QListWidget):
    def __init__(self, name: str, options: Sequence[Option], changed: Callable[[], object]) -> None:
        super().__init__()
        self._options = options
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMaximumHeight((min(len(options), 5) + 1) * (self.fontMetrics().height() + 4))
        for option in options:
            line = f"{opening(option.name)} ({option.count:,}): {opening(option.example)}"
            QListWidgetItem(line, self).setCheckState(Qt.CheckState.Unchecked)
        self.itemChanged.connect(lambda: changed())

    def ticked(self) -> tuple[str, ...]:
        return tuple(
            option.name
            for number, option in enumerate(self._options)
            if self.item(number).checkState() == Qt.CheckState.Checked
        )


class Preview(QDialog):
    def __init__(self, keeper: Keeper, profile: str, harvest: Harvest) -> None:
        super().__init__(keeper.window)
        self.setWindowTitle("Add samples")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 600)
        self._keeper, self._profile, self._harvest = keeper, profile, harvest
        self._is_adding = False
        self.speakers = Ticks("Speakers", harvest.speakers, self._sift)
        self.columns = Ticks("Columns", harvest.columns, self._sift)
        self.kept: Table[Item] = Table(
            "Kept",
            {"Text": _first_words, "Source": _source, "Date": lambda item: str(item.date or "")},
        )
        self.dropped: Table[Dropped] = Table(
            "Dropped", {"Text": _first_words, "Source": _source, "Why": lambda piece: piece.reason}
        )
        self.text, self.problems = text_view("Whole text"), text_view("Problems")
        self.text.setPlaceholderText("Choose a row to read all of it.")
        self.summary = label()
        self.add_button = button("Add", self._add)
        self._tabs = tabs("What was found")
        for page in (self.kept, self.dropped, self.problems):
            self._tabs.addTab(page, "")
        for table in (self.kept, self.dropped):
            table.selectionModel().selectionChanged.connect(self._show_text)
        self._tabs.currentChanged.connect(self._show_text)
        self._lay_out()
        self.finished.connect(lambda: keeper.worker.cancel_lane(Sift.lane))
        self._sift()
        self.open()

    def reject(self) -> None:
        # The answer needs this dialog to arrive in.
        if not self._is_adding:
            super().reject()

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        for question, ticks in ((_WHO, self.speakers), (_WHICH, self.columns)):
            if ticks.count():
                layout.addWidget(label(question, is_heading=True))
                layout.addWidget(ticks)
        layout.addWidget(self._tabs, 3)
        layout.addWidget(self.text, 1)
        last = row(self.summary, button("Cancel", self.reject), self.add_button)
        last.setStretch(0, 1)
        layout.addLayout(last)

    def _sift(self) -> None:
        self.add_button.setEnabled(False)
        request = Sift(self._profile, self._harvest, self.speakers.ticked(), self.columns.ticked())
        self._keeper.submit(request, self._show, self._refuse)

    def _show(self, harvest: Harvest) -> None:
        self._harvest = harvest
        self.kept.show_rows(harvest.kept)
        self.dropped.show_rows(harvest.dropped)
        self.problems.setPlainText("\n".join((*harvest.problems, *harvest.notes)))
        doubts = len(harvest.problems) + len(harvest.notes)
        counts = {"Kept": len(harvest.kept), "Dropped": len(harvest.dropped), "Problems": doubts}
        for number, (title, count) in enumerate(counts.items()):
            self._tabs.setTabText(number, f"{title} ({count:,})")
        self._tabs.setTabVisible(2, doubts > 0)
        if not (harvest.kept or harvest.speakers or harvest.columns):
            self._tabs.setCurrentWidget(self.problems if harvest.problems else self.dropped)
        self.summary.setText(_summary(harvest, self._profile))
        self.add_button.setEnabled(bool(harvest.kept) and not harvest.needs_speaker)
        self.kept.selectRow(0)

    def _show_text(self) -> None:
        table = self._tabs.currentWidget()
        chosen = table.selected() if isinstance(table, Table) else []
        self.text.setPlainText(chosen[0].text if chosen else "")

    def _add(self) -> None:
        self._set_adding(True)
        self._keeper.submit(AddHarvest(self._profile, self._harvest), self._finish, self._refuse)

    def _finish(self, added: "Added") -> None:
        self.accept()
        self._keeper.messages.announce(str(added))
        self._keeper.reload(self._profile)

    def _refuse(self, error: OwnhandError) -> None:
        if self._is_adding:
            self._set_adding(False)
        self.summary.setText(str(error))

    def _set_adding(self, is_adding: bool) -> None:
        self._is_adding = is_adding
        for widget in (self.add_button, self.speakers, self.columns):
            widget.setEnabled(not is_adding)


def _summary(harvest: Harvest, profile: str) -> str:
    if harvest.needs_speaker:
        return "Nothing can be added until you say who you are."
    parts = [f"{len(harvest.kept):,} will go into “{profile}”."]
    if reasons := "; ".join(f"{reason} ({count:,})" for reason, count in harvest.reasons()):
        parts.append(f"Dropped: {reasons}.")
    if harvest.problems:
        parts.append(f"Files that could not be used: {len(harvest.problems):,}. See Problems.")
    return " ".join(parts)


def _first_words(piece: Item | Dropped) -> str:
    return opening(piece.text, 160)


def _source(piece: Item | Dropped) -> str:
    return piece.source
