"""The page of a profile: how strong it is, its samples, and the ways to add more."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QProgressBar, QVBoxLayout

from ownhand import posting
from ownhand_desktop.profiles.adding import Adding
from ownhand_desktop.profiles.managing import ProfileActions
from ownhand_desktop.profiles.requests import Learn
from ownhand_desktop.profiles.samples import SampleBrowser
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, button, label, menu_button, row, set_look

_ADVICE = (
    "Ownhand learns your voice from things that you wrote. Paste some, or drop in posts, mail, "
    "essays or an account's export. They stay on this computer, encrypted."
)
_OWN = "Every post is then checked against this profile too, whichever one you are writing as"


class SamplesPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        set_look(self, "page")
        self._session, self._keeper = session, session.profiles
        self.managing = ProfileActions(session.profiles)
        self.adding = Adding(session.profiles, session.workers.reader)
        self.action = action(self, "Samples", "Ctrl+P", lambda: session.show_page("samples"))
        self.menu_groups = [
            [self.action],
            [self.adding.paste_action, self.adding.files_action, self.adding.folder_action],
            *self.managing.menu_groups,
        ]
        self.heading, self.summary = label(size=1.5), label(look="muted")
        self.meter = QProgressBar(textVisible=False)
        self.meter.setAccessibleName("Profile strength")
        self.meter.setFixedWidth(240)
        self.own = QCheckBox("This is my own writing")
        self.own.setToolTip(_OWN)
        self.learning = JobProgress(session.workers.engine, "Learning")
        self.browser = SampleBrowser(session.profiles, session.workers.engine)
        self.paste_button = button("Paste a sample…", self.adding.ask_for_text, "primary")
        self.back_button = button("Back to the draft", lambda: session.show_page("draft"))
        self._lay_out()
        self.setAcceptDrops(True)
        self.setFocusProxy(self.paste_button)
        self.own.clicked.connect(self._mark_own)
        session.profile_changed.connect(self._show)
        session.models_changed.connect(self._learn)
        # A job that was begun from the menu shows its progress here.
        self.adding.progress.shown.connect(self.action.trigger)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.back_button.click()
        else:
            super().keyPressEvent(event)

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
        top = row(self.heading, menu_button("Profile", self.managing.menu_groups), self.back_button)
        top.setStretch(0, 1)
        adders = row(
            self.paste_button,
            button("Add files or an export…", self.adding.files_action.trigger),
            button("Add a folder…", self.adding.folder_action.trigger),
            self.own,
        )
        adders.insertStretch(3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 16, 24, 12)
        layout.addLayout(top)
        layout.addWidget(self.meter)
        layout.addWidget(self.summary)
        layout.addSpacing(4)
        layout.addLayout(adders)
        layout.addWidget(self.adding.progress)
        layout.addWidget(self.learning)
        layout.addSpacing(8)
        layout.addWidget(self.browser, 1)
        layout.addStretch()

    def _show(self) -> None:
        keeper, contents = self._keeper, self._keeper.contents
        self.heading.setText(f"Samples of “{keeper.profile}”" if keeper.profile else "Your writing")
        if contents and contents.samples:
            strength = contents.strength
            counts = f"Samples in use: {strength.samples:,}. Words: {strength.words:,}."
            self.summary.setText(f"{counts} {strength}")
            self.meter.setValue(round(100 * strength.level))
        else:
            self.summary.setText(_ADVICE)
        self.own.setChecked(bool(contents and contents.is_own))
        for part in (self.meter, self.browser, self.own):
            part.setVisible(bool(keeper.samples))
        self._learn()

    def _learn(self) -> None:
        """What fails here fails again, and is reported, when the user asks for it."""
        self.learning.cancel()
        if self._keeper.profile is not None and self._keeper.samples:
            self.learning.run(Learn(self._keeper.profile))

    def _mark_own(self, is_own: bool) -> None:
        name = self._keeper.receiver
        self._keeper.change(lambda library: posting.mark_own(library, name, is_own))


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
