"""The samples of one profile: find, read, edit, exclude and remove them."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ownhand.errors import OwnhandError
from ownhand.store.records import Sample, opening
from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.profiles.filters import FilterBar
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.profiles.requests import FlagSamples
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.tables import Table
from ownhand_desktop.widgets import button, confirm, label, row, text_view
from ownhand_desktop.worker import Worker

if TYPE_CHECKING:
    from ownhand.style.flags import Flag


class SampleBrowser(QWidget):
    """It works only while it is shown."""

    def __init__(self, keeper: Keeper, engine: Worker) -> None:
        super().__init__()
        self._keeper = keeper
        self._flags: dict[int, Flag] = {}
        self.filters, self.progress = FilterBar(), JobProgress(engine, "Checking")
        self.table: Table[Sample] = Table(
            "Samples",
            {
                "Text": lambda sample: opening(sample.text, 160),
                "Source": lambda sample: sample.source,
                "Date": lambda sample: str(sample.date or ""),
                "Note": self._note,
            },
        )
        self.table.setColumnWidth(1, self.fontMetrics().averageCharWidth() * 16)
        self.table.setColumnWidth(2, self.fontMetrics().averageCharWidth() * 13)
        self.table.setColumnWidth(3, self.fontMetrics().averageCharWidth() * 22)
        self.text, self.summary = text_view("Whole text"), label(look="muted")
        self.remark = label(look="muted")
        self.text.setPlaceholderText("Choose a sample to read all of it.")
        self.edit_button = button("Edit…", self._edit)
        self.exclude_button = button("Exclude", self._exclude)
        self.remove_button = button("Remove…", self._remove)
        self._lay_out()
        self.filters.changed.connect(self._narrow)
        self.table.selectionModel().selectionChanged.connect(self._show_selection)
        self.table.activated.connect(self.edit_button.click)
        keeper.loaded.connect(self._load)
        keeper.chosen.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self.progress.cancel()

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.filters)
        layout.addWidget(self.table, 5)
        layout.addWidget(self.text, 2)
        layout.addWidget(self.progress)
        layout.addWidget(self.remark)
        buttons = (self.edit_button, self.exclude_button, self.remove_button)
        last = row(self.summary, *buttons)
        last.setStretch(0, 1)
        layout.addLayout(last)

    def _load(self) -> None:
        if not self.isVisible():
            return
        self.filters.offer_sources(sample.source for sample in self._keeper.samples)
        self._narrow()
        self.remark.clear()
        self.progress.cancel()
        if self._keeper.samples:
            self.progress.run(FlagSamples(self._keeper.receiver), self._show_flags, self._report)

    def _show_flags(self, flags: "dict[int, Flag]") -> None:
        from ownhand.style.flags import CAVEAT

        self._flags = flags
        self.remark.setText(f"Flagged: {len(flags):,}. {CAVEAT}")
        self._narrow() if self.filters.flagged.isChecked() else self.table.viewport().update()

    def _narrow(self) -> None:
        samples, before = self._keeper.samples, self.table.selected()
        shown = list(filter(self.filters.value().matches, samples))
        if self.filters.flagged.isChecked():
            shown = [sample for sample in shown if sample.id in self._flags]
        self.table.show_rows(shown)
        self.summary.setText(f"Showing {len(shown):,} of {len(samples):,}.")
        ids = [sample.id for sample in shown]
        if len(before) == 1 and before[0].id in ids:
            self.table.selectRow(ids.index(before[0].id))
        self._show_selection()

    def _note(self, sample: Sample) -> str:
        return "Excluded" if sample.is_excluded else self._flags.get(sample.id, "")

    def _show_selection(self) -> None:
        chosen = self.table.selected()
        self.text.setPlainText(chosen[0].text if len(chosen) == 1 else "")
        self.edit_button.setEnabled(len(chosen) == 1)
        self.exclude_button.setEnabled(bool(chosen))
        self.remove_button.setEnabled(bool(chosen))
        self.exclude_button.setText("Include" if _are_excluded(chosen) else "Exclude")

    def _edit(self) -> None:
        (sample,), name = self.table.selected(), self._keeper.receiver

        def send(dialog: EntryDialog) -> None:
            (text,) = dialog.values()
            self._keeper.change(lambda lib: lib.edit_sample(name, sample.id, text), dialog=dialog)

        prompt = "Take out what is not yours, and leave the rest as you typed it."
        EntryDialog(self, "Edit a sample", prompt, [box("Sample", sample.text)], send)

    def _exclude(self) -> None:
        chosen, name = self.table.selected(), self._keeper.receiver
        ids, is_excluded = [sample.id for sample in chosen], not _are_excluded(chosen)
        self._keeper.change(lambda library: library.store.exclude_samples(name, ids, is_excluded))

    def _remove(self) -> None:
        ids, name = [sample.id for sample in self.table.selected()], self._keeper.receiver
        confirm(
            self,
            f"Remove the selected samples ({len(ids):,})? This cannot be undone.",
            "Remove",
            lambda: self._keeper.change(lambda library: library.store.remove_samples(name, ids)),
        )

    def _report(self, error: OwnhandError) -> None:
        self.remark.setText(str(error))


def _are_excluded(samples: list[Sample]) -> bool:
    return bool(samples) and all(sample.is_excluded for sample in samples)
