"""The list of profiles, and the samples of the chosen one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFileDialog,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ownhand.errors import OwnhandError
from ownhand.jobs import T
from ownhand.store.records import Profile, Sample, profile_name
from ownhand_desktop.dialogs import EntryDialog, box, line
from ownhand_desktop.profiles import requests
from ownhand_desktop.requests import Request
from ownhand_desktop.unlocking import submit_unlocking
from ownhand_desktop.widgets import button, confirm, label, row
from ownhand_desktop.worker import Worker

if TYPE_CHECKING:
    from ownhand.library import Added

_FIRST_PROFILE = "Me"
_VALUE = Qt.ItemDataRole.UserRole
_ADVICE = "Add some posts, mails or essays that you wrote. They stay on this computer, encrypted."
_MOST_PROBLEMS_SHOWN = 4


class ProfilePanel(QWidget):
    changed = Signal()
    """Another profile was chosen, or its samples have changed."""
    announced = Signal(str)
    failed = Signal(str)

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.profiles, self.samples = _list("Profiles"), _list("Samples")
        self.samples.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.summary = label(_ADVICE)
        self.new_button = button("New…", self._ask_name)
        self.delete_button = button("Delete…", self._delete_profile)
        self.paste_button = button("Paste…", self._ask_sample)
        self.files_button = button("Add files…", self._ask_files)
        self.remove_button = button("Remove selected…", self._remove_samples)
        self.profiles.currentItemChanged.connect(self._load_samples)
        self.samples.itemSelectionChanged.connect(self._enable_buttons)
        layout = QVBoxLayout(self)
        layout.addWidget(label("Profiles", is_heading=True))
        layout.addWidget(self.profiles, 1)
        layout.addLayout(row(self.new_button, self.delete_button))
        layout.addSpacing(10)
        layout.addWidget(label("Samples", is_heading=True))
        layout.addWidget(self.summary)
        layout.addWidget(self.samples, 4)
        layout.addLayout(row(self.paste_button, self.files_button))
        layout.addWidget(self.remove_button)
        self._enable_buttons()

    @property
    def profile(self) -> str | None:
        item = self.profiles.currentItem()
        return item.text() if item else None

    def reload(self, chosen: str | None = None) -> None:
        self._submit(requests.ListProfiles(), lambda found: self._show_profiles(found, chosen))

    def add_files(self, paths: Sequence[Path]) -> None:
        name = self.profile or _FIRST_PROFILE

        def report(added: "Added") -> None:
            self.announced.emit(str(added))
            if added.problems:
                more = len(added.problems) - _MOST_PROBLEMS_SHOWN
                lines = [*added.problems[:_MOST_PROBLEMS_SHOWN], f"And {more} more." * (more > 0)]
                self.failed.emit("\n".join(lines).strip())
            self.reload(name)

        self._submit(requests.AddFiles(name, tuple(paths)), report)

    def _submit(
        self,
        request: Request[T],
        done: Callable[[T], object],
        failed: Callable[[OwnhandError], object] | None = None,
    ) -> None:
        report = failed or (lambda error: self.failed.emit(str(error)))
        submit_unlocking(self._worker, self, request, done, report)

    def _show_profiles(self, profiles: list[Profile], chosen: str | None) -> None:
        names, wanted = [profile.name for profile in profiles], chosen or self.profile
        self.profiles.blockSignals(True)
        self.profiles.clear()
        self.profiles.addItems(names)
        self.profiles.setCurrentRow(names.index(wanted) if wanted in names else 0)
        self.profiles.blockSignals(False)
        self._load_samples()

    def _load_samples(self) -> None:
        self.samples.clear()
        if self.profile is None:
            self._show_samples([])
        else:
            self._submit(requests.ListSamples(self.profile), self._show_samples)

    def _show_samples(self, samples: list[Sample]) -> None:
        for sample in samples:
            item = QListWidgetItem(" ".join(sample.text[:120].split()), self.samples)
            item.setData(_VALUE, sample.id)
        words = sum(len(sample.text.split()) for sample in samples)
        self.summary.setText(
            f"Samples: {len(samples):,}. Words: {words:,}." if samples else _ADVICE
        )
        self._enable_buttons()
        self.changed.emit()

    def _enable_buttons(self) -> None:
        self.delete_button.setEnabled(self.profile is not None)
        self.remove_button.setEnabled(bool(self.samples.selectedItems()))

    def _ask_name(self) -> None:
        def create(dialog: EntryDialog) -> None:
            (name,) = dialog.values()
            request = requests.CreateProfile(name)
            self._submit(request, lambda _: self._finish(dialog, profile_name(name)), dialog.refuse)

        EntryDialog(
            self, "New profile", "A profile is one person's way of writing.", [line("Name")], create
        )

    def _ask_sample(self) -> None:
        name = self.profile or _FIRST_PROFILE

        def add(dialog: EntryDialog) -> None:
            def report(added: "Added") -> None:
                self.announced.emit(str(added))
                self._finish(dialog, name)

            self._submit(requests.AddText(name, dialog.values()[0]), report, dialog.refuse)

        prompt = "Paste something that you wrote, exactly as you typed it. A long text is fine."
        EntryDialog(self, "Paste a sample", prompt, [box("Sample")], add)

    def _finish(self, dialog: EntryDialog, profile: str) -> None:
        dialog.accept()
        self.reload(profile)

    def _ask_files(self) -> None:
        dialog = QFileDialog(
            self, "Add samples", filter="Text (*.txt *.md *.markdown);;All files (*)"
        )
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.filesSelected.connect(lambda names: self.add_files([Path(name) for name in names]))
        dialog.open()

    def _delete_profile(self) -> None:
        if (name := self.profile) is not None:
            self._remove(requests.RemoveProfile(name), f"Delete “{name}” and all its samples?")

    def _remove_samples(self) -> None:
        ids = tuple(item.data(_VALUE) for item in self.samples.selectedItems())
        if self.profile is not None:
            question = f"Remove the selected samples ({len(ids)})?"
            self._remove(requests.RemoveSamples(self.profile, ids), question)

    def _remove(self, request: Request[None], question: str) -> None:
        def remove() -> None:
            self._submit(request, lambda _: self.reload())

        confirm(self, f"{question} This cannot be undone.", "Delete", remove)


def _list(name: str) -> QListWidget:
    widget = QListWidget()
    widget.setUniformItemSizes(True)
    widget.setAccessibleName(name)
    widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return widget
