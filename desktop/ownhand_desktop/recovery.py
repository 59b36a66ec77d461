"""The menu's part of the store's key, and the reminder to keep the recovery key."""

from PySide6.QtCore import QObject

from ownhand_desktop.messages import Topic
from ownhand_desktop.recovery_key import IsKept, ReadKey, RecoveryDialog
from ownhand_desktop.session import Session
from ownhand_desktop.unlocking import ask_new_way_in, submit_unlocking
from ownhand_desktop.widgets import action

_REMINDER = "Your writing is encrypted. Keep a recovery key, in case its own key is ever lost."


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._window, self._worker = session.window, session.workers.store
        self._messages, self._has_reminded = session.messages, False
        self._profiles = session.profiles
        self.action = action(self, "Recovery key…", "", self._ask)
        self.passphrase_action = action(self, "Change the passphrase…", "", self._change)
        session.profile_changed.connect(self._remind)

    def _remind(self) -> None:
        """Once in a sitting, when the store holds something worth keeping."""
        if self._profiles.samples and not self._has_reminded:
            self._has_reminded = True
            self._worker.submit(IsKept(), self._remind_unless)

    def _remind_unless(self, is_kept: bool) -> None:
        if not is_kept:
            self._messages.post(Topic.RECOVERY, _REMINDER, {"Show it…": self._ask})

    def _ask(self) -> None:
        submit_unlocking(self._worker, self._window, ReadKey(), self._show, self._messages.tell)

    def _change(self) -> None:
        def ask(_: str) -> None:
            ask_new_way_in(self._window, self._worker, "Choose")

        submit_unlocking(self._worker, self._window, ReadKey(), ask, self._messages.tell)

    def _show(self, key: str) -> None:
        dialog = RecoveryDialog(self._window, self._worker, key)
        dialog.accepted.connect(lambda: self._messages.withdraw(Topic.RECOVERY))
