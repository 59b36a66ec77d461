"""Shows the recovery key, and reminds the user until they have kept it."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.notice import Notice
from ownhand_desktop.requests import Request
from ownhand_desktop.unlocking import submit_unlocking
from ownhand_desktop.widgets import action, button, label, row
from ownhand_desktop.worker import Worker

_IS_KEPT = "recovery_key_kept"
_REMINDER = "Your writing is encrypted. Keep a recovery key, in case its own key is ever lost."
_ADVICE = (
    "This opens your profiles and drafts if the system keyring or your passphrase is lost. Keep it "
    "on paper or in a password manager, away from this computer: anyone who has it and the store's "
    "file can read everything."
)


class _ReadKey(Request[str]):
    def job(self, backend: Backend, checkpoint: Checkpoint) -> str:
        return backend.library().store.recovery_key()


@dataclass(frozen=True)
class _IsKept(Request[bool]):
    is_saving = True
    is_now: bool = False

    def job(self, backend: Backend, checkpoint: Checkpoint) -> bool:
        preferences = backend.library().store.preferences
        if self.is_now:
            preferences.set(_IS_KEPT, True)
        return bool(preferences.get(_IS_KEPT))


class Recovery(QObject):
    def __init__(self, window: QWidget, worker: Worker) -> None:
        super().__init__(window)
        self._window, self._worker = window, worker
        self._has_reminded = False
        self.notice = Notice()
        self.action = action(self, "Recovery key…", "", self._ask)

    def remind(self) -> None:
        """Once in a sitting. Call when the store holds something worth keeping."""
        if not self._has_reminded:
            self._has_reminded = True
            self._worker.submit(_IsKept(), self._remind_unless)

    def _remind_unless(self, is_kept: bool) -> None:
        if not is_kept:
            self.notice.offer(_REMINDER, "Show it…", self._ask)

    def _ask(self) -> None:
        submit_unlocking(self._worker, self._window, _ReadKey(), self._show, self.notice.tell)

    def _show(self, key: str) -> None:
        dialog = RecoveryDialog(self._window, key)
        dialog.accepted.connect(lambda: self._worker.submit(_IsKept(is_now=True)))
        dialog.accepted.connect(self.notice.hide)


class RecoveryDialog(QDialog):
    def __init__(self, parent: QWidget, key: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Recovery key")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.key = label(key)
        self.key.setWordWrap(False)
        self.key.setMargin(12)
        self.key.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        layout = QVBoxLayout(self)
        layout.addWidget(label(_ADVICE))
        layout.addWidget(self.key)
        layout.addLayout(
            row(
                button("Copy", lambda: copy_text(key)),
                button("Later", self.reject),
                button("I have kept it", self.accept),
            )
        )
        self.open()
