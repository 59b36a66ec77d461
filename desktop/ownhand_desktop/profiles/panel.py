"""The list of profiles, and the samples and strength of the chosen one."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QProgressBar, QVBoxLayout, QWidget

from ownhand.store.records import Sample, opening
from ownhand_desktop.profiles.adding import Adding
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.profiles.manager import SampleManager
from ownhand_desktop.profiles.managing import ProfileActions
from ownhand_desktop.profiles.requests import Learn
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.tables import Table
from ownhand_desktop.widgets import action, button, label, menu_button, row
from ownhand_desktop.worker import Worker

_ADVICE = (
    "Drop in posts, mail, essays or an account's export. They stay on this computer, encrypted."
)


class ProfilePanel(QWidget):
    changed = Signal()
    """Another profile was chosen, or its samples have changed."""

    def __init__(self, engine: Worker, store: Worker, reader: Worker) -> None:
        super().__init__()
        self._engine = engine
        self.keeper = keeper = Keeper(self, store)
        self.managing, self.adding = ProfileActions(keeper), Adding(keeper, reader)
        self.manage_action = action(self, "Manage samples…", "", self._manage)
        self.menu_groups = [
            [self.adding.paste_action, self.adding.files_action, self.adding.folder_action],
            [self.manage_action],
            *self.managing.menu_groups,
        ]
        self.profiles = QListWidget()
        self.profiles.setAccessibleName("Profiles")
        self.profiles.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.samples: Table[Sample] = Table("Samples", {"Text": _line})
        self.summary, self.meter = label(), QProgressBar(textVisible=False)
        self.meter.setAccessibleName("Profile strength")
        self.meter.setFixedHeight(8)
        self.learning = JobProgress(engine, "Learning")
        self.new_button = button("New…", self.managing.new.trigger)
        self.paste_button = button("Paste…", self.adding.ask_for_text)
        self.manage_button = button("Manage samples…", self._manage)
        self._lay_out()
        self.setAcceptDrops(True)
        self.profiles.currentTextChanged.connect(keeper.choose)
        self.samples.activated.connect(self._manage)
        keeper.listed.connect(self._show_profiles)
        keeper.chosen.connect(self._show_contents)
        keeper.loaded.connect(self._show_contents)
        self._show_contents()

    @property
    def profile(self) -> str | None:
        return self.keeper.profile

    def reload(self, chosen: str | None = None) -> None:
        self.keeper.reload(chosen)

    def learn(self) -> None:
        """What fails here fails again, and is reported, when the user asks for it."""
        self.learning.cancel()
        if self.profile is not None and self.samples.count():
            self.learning.run(Learn(self.profile))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _paths(event.mimeData()) or event.mimeData().hasText():
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        from ownhand.store.exports import is_export

        # Never a move, on which the source would delete what was dropped.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        paths = _paths(event.mimeData())
        if len(paths) == 1 and is_export(paths[0]):
            self.managing.exports.restore(paths[0])
        elif paths:
            self.adding.add_files(paths)
        else:
            self.adding.ask_for_text(event.mimeData().text())

    def _lay_out(self) -> None:
        sources = [[self.adding.files_action, self.adding.folder_action]]
        layout = QVBoxLayout(self)
        layout.addWidget(label("Profiles", is_heading=True))
        layout.addWidget(self.profiles, 1)
        layout.addLayout(row(self.new_button, menu_button("More", self.managing.menu_groups)))
        layout.addSpacing(10)
        layout.addWidget(label("Samples", is_heading=True))
        layout.addWidget(self.meter)
        layout.addWidget(self.summary)
        layout.addWidget(self.samples, 4)
        layout.addWidget(self.adding.progress)
        layout.addWidget(self.learning)
        layout.addLayout(row(self.paste_button, menu_button("Add", sources)))
        layout.addWidget(self.manage_button)

    def _show_profiles(self) -> None:
        self.profiles.blockSignals(True)
        self.profiles.clear()
        self.profiles.addItems(self.keeper.names)
        if self.profile is not None:
            self.profiles.setCurrentRow(self.keeper.names.index(self.profile))
        self.profiles.blockSignals(False)

    def _show_contents(self) -> None:
        contents = self.keeper.contents
        self.samples.show_rows(contents.samples if contents else ())
        if contents and contents.samples:
            strength = contents.strength
            counts = f"Samples in use: {strength.samples:,}. Words: {strength.words:,}."
            self.summary.setText(f"{counts}\n{strength}")
            self.meter.setValue(round(100 * strength.level))
        else:
            self.summary.setText(_ADVICE)
        for part in (self.manage_button, self.manage_action):
            part.setEnabled(bool(self.samples.count()))
        self.meter.setVisible(bool(self.samples.count()))
        self.learn()
        self.changed.emit()

    def _manage(self) -> None:
        SampleManager(self.keeper, self._engine, next(iter(self.samples.selected()), None))


def _line(sample: Sample) -> str:
    return "(excluded) " * sample.is_excluded + opening(sample.text, 120)


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
