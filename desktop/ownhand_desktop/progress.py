"""A bar and a Cancel button for one job at a time. It shows only if the job takes a while."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from ownhand.errors import OwnhandError
from ownhand_desktop.requests import Request, T
from ownhand_desktop.widgets import button, label, row
from ownhand_desktop.worker import Worker

_QUIET_MILLISECONDS = 400


class JobProgress(QWidget):
    shown = Signal()

    def __init__(self, worker: Worker, title: str) -> None:
        super().__init__()
        self._worker = worker
        self._ticket: int | None = None
        self.bar, self.cancel_button = QProgressBar(), button("Cancel", self.cancel, "quiet")
        caption = label(f"{title}…", look="muted")
        caption.setWordWrap(False)
        self.bar.setAccessibleName(title)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self.show)
        self._quiet.timeout.connect(self.shown)
        layout = row(caption, self.bar, self.cancel_button)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.hide()

    @property
    def is_running(self) -> bool:
        return self._ticket is not None

    def run(
        self,
        request: Request[T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[OwnhandError], object] | None = None,
    ) -> None:
        def succeed(result: T) -> None:
            self.cancel()
            if done:
                done(result)

        def fail(error: OwnhandError) -> None:
            self.cancel()
            if failed:
                failed(error)

        self.cancel()
        self.bar.setValue(0)
        self._ticket = self._worker.submit(
            request, succeed, fail, lambda percent, _: self.bar.setValue(percent)
        )
        self._quiet.start()

    def cancel(self) -> None:
        if self._ticket is not None:
            self._worker.cancel(self._ticket)
        self._ticket = None
        self._quiet.stop()
        self.hide()
