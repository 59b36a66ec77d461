"""Runs a request on the store, and asks for the passphrase if that turns out to be needed."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from ownhand.errors import OwnhandError, PassphraseNeededError, StoreLockedError
from ownhand.jobs import T
from ownhand_desktop.dialogs import EntryDialog, line
from ownhand_desktop.requests import Request, Unlock
from ownhand_desktop.worker import Worker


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
        prompt, fields = str(error), [line("Passphrase", is_secret=True)]
        if isinstance(error, PassphraseNeededError):
            prompt += " Choose one and keep it: without it, nobody can open them."
            fields.append(line("The same again", is_secret=True))
        above = QApplication.activeModalWidget() or parent
        dialog = EntryDialog(above, "Passphrase", prompt, fields, unlock)
        dialog.accepted.connect(lambda: worker.submit(request, done, failed))
        dialog.rejected.connect(lambda: failed(error))

    def unlock(dialog: EntryDialog) -> None:
        passphrase, *again = dialog.values()
        if again and again != [passphrase]:
            dialog.refuse("The two passphrases differ.")
        else:
            worker.submit(Unlock(passphrase), lambda _: dialog.accept(), dialog.refuse)

    worker.submit(request, done, ask)
