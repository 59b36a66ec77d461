"""Opens the mode, runs its job, and counts what each draft has spent."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ownhand.privacy.differential.terms import Privatized
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.privatize.dialog import PrivatizeDialog
from ownhand_desktop.privatize.ledger import Ledger
from ownhand_desktop.privatize.requests import Privatize
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.widgets import action
from ownhand_desktop.worker import Worker


class PrivatizeController(QObject):
    """It never writes to the draft, because the result can mean something else."""

    models_wanted = Signal()

    def __init__(
        self, window: QWidget, editor: Editor, worker: Worker, draft_key: Callable[[], str]
    ) -> None:
        super().__init__(window)
        self._editor, self._draft_key = editor, draft_key
        self._ledger = Ledger()
        self.dialog = PrivatizeDialog(window, JobProgress(worker, "Rewriting"))
        self.action = action(
            self, "Formal privacy…", "Ctrl+Shift+D", self._open, "Differentially private rewriting"
        )
        self.dialog.run_wanted.connect(self._run)
        self.dialog.rejected.connect(self._stop)
        self.dialog.models_wanted.connect(self.models_wanted)

    def reset(self) -> None:
        """Stop the job, and forget its result. Called when another draft is opened."""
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
        key, request = self._draft_key(), Privatize(self._editor.text(), self.dialog.terms())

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
        self.dialog.spent.setText(self._ledger.statement(self._draft_key(), self._editor.text()))
