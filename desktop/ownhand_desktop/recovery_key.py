"""The recovery key, and whether the user has kept it."""

from dataclasses import dataclass, field

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.requests import Request
from ownhand_desktop.widgets import button, label, row
from ownhand_desktop.worker import Worker

IS_KEPT = "recovery_key_kept"
_ADVICE = (
    "This opens your profiles and drafts if the system keyring or your passphrase is lost. Keep it "
    "on paper or in a password manager, away from this computer: anyone who has it and the store's "
    "file can read everything."
)


class ReadKey(Request[str]):
    def job(self, backend: Backend, checkpoint: Checkpoint) -> str:
        return backend.library().store.recovery_key()


@dataclass(frozen=True)
class IsKept(Request[bool]):
    is_saving = True
    is_now: bool = False

    def job(self, backend: Backend, checkpoint: Checkpoint) -> bool:
        preferences = backend.library().store.preferences
        if self.is_now:
            preferences.set(IS_KEPT, True)
        return bool(preferences.get(IS_KEPT))


@dataclass(frozen=True)
class KeepKey(Request[str | None]):
    """Under a new passphrase, or with an empty one in the system keyring.

    The answer is the new recovery key that a passphrase brings.
    """

    is_saving = True
    passphrase: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> str | None:
        store = backend.library().store
        store.keep_key(self.passphrase)
        if not self.passphrase:
            return None
        store.preferences.set(IS_KEPT, False)
        return store.recovery_key()


@dataclass(frozen=True)
class UpgradeKey(Request[str | None]):
    """The answer is the new recovery key, if the store's key was of version 0.1."""

    is_saving = True
    passphrase: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> str | None:
        store = backend.library().store
        if not store.upgrade_key(self.passphrase):
            return None
        store.preferences.set(IS_KEPT, False)
        return store.recovery_key()


class RecoveryDialog(QDialog):
    def __init__(self, parent: QWidget, worker: Worker, key: str, news: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle("Recovery key")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.key = label(key)
        self.key.setWordWrap(False)
        self.key.setMargin(12)
        self.key.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        layout = QVBoxLayout(self)
        layout.addWidget(label(f"{news} {_ADVICE}".strip()))
        layout.addWidget(self.key)
        layout.addLayout(
            row(
                button("Copy", lambda: copy_text(key)),
                button("Later", self.reject),
                button("I have kept it", self.accept, "primary"),
            )
        )
        self.accepted.connect(lambda: worker.submit(IsKept(is_now=True)))
        self.open()
