"""The Compare view, and the advice that comes from comparing."""

from PySide6.QtCore import QObject

from ownhand_desktop.compare.advisor import Advisor
from ownhand_desktop.compare.dialog import CompareDialog
from ownhand_desktop.compare.requests import FindSplit, Split
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action


class CompareController(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._keeper, self._messages, worker = (
            session.profiles,
            session.messages,
            session.workers.engine,
        )
        comparing = JobProgress(worker, "Comparing")
        self.dialog = CompareDialog(session.window, comparing, session.document.text)
        self.advisor = Advisor(session)
        self.splitting = JobProgress(worker, "Looking for kinds of writing")
        self.splitting.setContentsMargins(20, 2, 12, 2)
        self.compare_action = action(
            self, "Compare…", "Ctrl+Shift+K", self._open, "Tell two sets of writing apart"
        )
        self.split_action = action(self, "Split by kind of writing…", "", self._split)
        self.split_action.setEnabled(False)
        self.menu_actions = [self.compare_action, self.split_action]
        session.draft_opened.connect(self.dialog.clear)
        session.profile_changed.connect(lambda: self.split_action.setEnabled(bool(session.profile)))

    def _open(self) -> None:
        names = self._keeper.names
        other = next((name for name in names if name != self._keeper.profile), None)
        for side, default in zip(self.dialog.sides, (self._keeper.profile, other), strict=True):
            side.offer(names, default)
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()

    def _split(self) -> None:
        def show(split: Split | None) -> None:
            if split:
                self.advisor.ask_to_split(split)
            else:
                self._messages.announce(
                    f"Found no clearly different kinds of writing in “{profile}”."
                )

        if (profile := self._keeper.profile) is not None:
            self.splitting.run(FindSplit(profile), show, self._messages.tell)
