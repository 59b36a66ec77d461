"""Asks for a suggestion when typing pauses, and shows it if it still fits."""

from PySide6.QtCore import QObject, QTimer, Signal

from ownhand.errors import OwnhandError
from ownhand.suggest.suggestion import Suggestion
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.requests import Suggest
from ownhand_desktop.worker import Worker

_PAUSE_MILLISECONDS = 120
_LOWEST_CONFIDENCE = 0.08


class Suggester(QObject):
    failed = Signal(str)

    def __init__(self, editor: Editor, worker: Worker) -> None:
        super().__init__(editor)
        self.profile: str | None = None
        self.is_enabled = True
        self._editor, self._worker = editor, worker
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._ask)
        editor.typed.connect(self._pause.start)
        editor.moved_on.connect(self._drop)

    def _ask(self) -> None:
        if self.is_enabled and self._editor.can_suggest():
            prefix = self._editor.text()[: self._editor.selection().start]
            self._worker.submit(Suggest(self.profile, prefix), self._show, self._fail)

    def _drop(self) -> None:
        self._pause.stop()
        self._worker.cancel_lane(Suggest.lane)

    def _show(self, found: list[Suggestion]) -> None:
        if found and found[0].confidence >= _LOWEST_CONFIDENCE:
            self._editor.show_ghost(found[0].text)

    def _fail(self, error: OwnhandError) -> None:
        """Once: a broken model would otherwise be loaded again at every key."""
        self.is_enabled = False
        self.failed.emit(str(error))
