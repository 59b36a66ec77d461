"""Runs a request on the store, and asks for the passphrase if that turns out to be needed."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from ownhand.errors import OwnhandError, PassphraseNeededError, StoreLockedError
from ownhand.store.records import KEY_UPGRADED
from ownhand_desktop.dialogs import DIFFER, EntryDialog, line, new_passphrase
from ownhand_desktop.recovery_key import KeepKey, RecoveryDialog, UpgradeKey
from ownhand_desktop.requests import Request, T, Unlock
from ownhand_desktop.worker import Worker

_AGAIN = "Try again, and Ownhand will ask for it."


def submit_unlocking(
    worker: Worker,
    parent: QWidget,
    request: Request[T],
    done: Callable[[T], object],
    failed: Callable[[OwnhandError], object],
) -> None:
    def ask(error: OwnhandError) -> None:
        if not isinstance(error, StoreLockedError):
            failed(error)
            return
        above = QApplication.activeModalWidget() or parent
        # Several requests can find the store locked at once. One answer serves them all.
        dialog = above if isinstance(above, _Unlocking) else _Unlocking(above, worker, error)
        dialog.accepted.connect(lambda: worker.submit(request, done, failed))
        dialog.rejected.connect(lambda: failed(type(error)(f"{error} {_AGAIN}")))

    worker.submit(request, done, ask)


class _Unlocking(EntryDialog):
    def __init__(self, parent: QWidget, worker: Worker, error: StoreLockedError) -> None:
        prompt, fields = str(error), [line("Passphrase or recovery key", is_secret=True)]
        if isinstance(error, PassphraseNeededError):
            prompt += " Choose one and keep it: without it, nobody can open the store."
            fields = new_passphrase()
        super().__init__(parent, "Passphrase", prompt, fields, lambda _: self._unlock())
        self._worker, self._above = worker, parent

    def _unlock(self) -> None:
        passphrase, *again = self.values()
        if again and again != [passphrase]:
            self.refuse(DIFFER)
        else:
            self._worker.submit(Unlock(passphrase), self._finish, self.refuse)

    def _finish(self, is_recovered: bool) -> None:
        above, worker, passphrase = self._above, self._worker, self.values()[0]

        def show(key: str | None) -> None:
            if key is not None:
                RecoveryDialog(above, worker, key, KEY_UPGRADED)

        self.accept()
        if is_recovered:
            lead = "The recovery key opened the store. So that you need not type it again, choose"
            ask_new_way_in(above, worker, lead)
        else:
            worker.submit(UpgradeKey(passphrase), show)


def ask_new_way_in(parent: QWidget, worker: Worker, lead: str) -> None:
    """`lead` begins the sentence that asks for a new passphrase."""

    def keep(dialog: EntryDialog) -> None:
        def show(key: str | None) -> None:
            dialog.accept()
            if key is not None:
                RecoveryDialog(parent, worker, key)

        passphrase, again = dialog.values()
        if passphrase != again:
            dialog.refuse(DIFFER)
        else:
            worker.submit(KeepKey(passphrase), show, dialog.refuse)

    prompt = (
        f"{lead} a new passphrase, or leave both lines empty to keep the key in the system "
        "keyring. A new passphrase also makes a new recovery key, and the old one stops working."
    )
    EntryDialog(parent, "New passphrase", prompt, new_passphrase(), keep)
