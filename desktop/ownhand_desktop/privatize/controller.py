"""Opens the mode, runs its job, and counts what each draft has spent."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from ownhand.privacy.differential.terms import Privatized
from ownhand_desktop.privatize.dialog import PrivatizeDialog
from ownhand_desktop.privatize.ledger import Ledger
from ownhand_desktop.privatize.requests import Privatize
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action


class PrivatizeController(QObject):
    """It never writes to the draft, because the result can mean something else."""

    def __init__(self, session: Session, show_models: Callable[[], object]) -> None:
        super().__init__(session)
        self._session, self._ledger = session, Ledger()
        progress = JobProgress(session.workers.engine, "Rewriting")
        self.dialog = PrivatizeDialog(session.window, progress)
        self.action = action(
            self, "Formal privacy…", "Ctrl+Shift+D", self._open, "Differentially private rewriting"
        )
        self.dialog.run_wanted.connect(self._run)
        self.dialog.rejected.connect(self._stop)
        self.dialog.models_wanted.connect(show_models)
        session.draft_opened.connect(self._forget)
        session.models_changed.connect(self.dialog.refresh)

    def _forget(self) -> None:
        self._stop()
        self.dialog.show_result(None)
        self._show_spent()

    def _open(self) -> None:
        self.dialog.refresh()
        self._show_spent()
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()

    def _run(self) -> None:
        key, request = (
            self._session.autosave.draft.key,
            Privatize(self._session.document.text(), self.dialog.terms()),
        )

        def show(result: Privatized) -> None:
            total, is_loose = result.epsilon_total, request.terms.loose
            self._ledger.charge(key, request.draft, total, is_loose=is_loose)
            self.dialog.refresh()
            self.dialog.show_result(result)
            self._show_spent()

        self.dialog.show_result(None)
        self.dialog.progress.run(request, show, self.dialog.refuse)
        self.dialog.refresh()

    def _stop(self) -> None:
        """A run that shows nothing has released nothing, and is not charged."""
        self.dialog.progress.cancel()
        self.dialog.refresh()

    def _show_spent(self) -> None:
        self.dialog.spent.setText(
            self._ledger.statement(self._session.autosave.draft.key, self._session.document.text())
        )
