"""The Compare view, and the advice that comes from comparing."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ownhand_desktop.compare.advisor import Advisor
from ownhand_desktop.compare.dialog import CompareDialog
from ownhand_desktop.compare.requests import FindSplit, Split
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.widgets import action
from ownhand_desktop.worker import Worker


class CompareController(QObject):
    announced = Signal(str)
    failed = Signal(str)

    def __init__(self, window: QWidget, editor: Editor, worker: Worker, keeper: Keeper) -> None:
        super().__init__(window)
        self._keeper = keeper
        self._profile: str | None = None
        self.dialog = CompareDialog(window, JobProgress(worker, "Comparing"), editor.text)
        self.advisor = Advisor(editor, worker, keeper)
        self.splitting = JobProgress(worker, "Looking for kinds of writing")
        self.notices = [self.splitting, self.advisor.split_notice, self.advisor.fit_notice]
        self.compare_action = action(
            self, "Compare…", "Ctrl+Shift+K", self._open, "Tell two sets of writing apart"
        )
        self.split_action = action(self, "Split by kind of writing…", "", self._split)
        self.split_action.setEnabled(False)
        self.menu_actions = [self.compare_action, self.split_action]

    @property
    def profile(self) -> str | None:
        """Set it again whenever the samples of any profile change."""
        return self._profile

    @profile.setter
    def profile(self, name: str | None) -> None:
        self._profile = name
        self.split_action.setEnabled(name is not None)
        self.advisor.survey(name)

    def reset(self) -> None:
        """Forget the last draft. Called when another is opened."""
        self.dialog.clear()
        self.advisor.forget_fit()

    def _open(self) -> None:
        names = self._keeper.names
        other = next((name for name in names if name != self._profile), None)
        for side, default in zip(self.dialog.sides, (self._profile, other), strict=True):
            side.offer(names, default)
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()

    def _split(self) -> None:
        def show(split: Split | None) -> None:
            if split:
                self.advisor.ask_to_split(split)
            else:
                self.announced.emit(f"Found no clearly different kinds of writing in “{profile}”.")

        if (profile := self._profile) is not None:
            self.splitting.run(FindSplit(profile), show, lambda e: self.failed.emit(str(e)))
