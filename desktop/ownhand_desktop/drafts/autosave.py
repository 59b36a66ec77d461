"""Keeps the draft in the editor saved, unless it is private."""

from dataclasses import replace
from uuid import uuid4

from PySide6.QtCore import QObject, QTimer, Signal

from ownhand.errors import OwnhandError, StoreLockedError
from ownhand.store.losses import loses_much
from ownhand.store.records import Draft
from ownhand.text.draft_files import Origin
from ownhand_desktop.drafts.notes import Notes
from ownhand_desktop.drafts.requests import SaveDraft
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.worker import Worker

_SAVE_MILLISECONDS = 1000
_RETRY_MILLISECONDS = 5000


def new_draft(text: str = "", origin: Origin | None = None) -> Draft:
    return Draft(uuid4().hex, text, origin)


class Autosave(QObject):
    """What cannot be saved waits in memory, in order, and is tried again."""

    changed = Signal()
    """`is_saved` or `problem` may differ."""
    stored = Signal()
    """A draft other than the open one has been saved or removed."""

    def __init__(self, document: DraftText, worker: Worker) -> None:
        super().__init__(document)
        self.draft, self.notes, self.is_private = new_draft(), Notes(), False
        self.problem: OwnhandError | None = None
        self._document, self._worker = document, worker
        self._is_dirty = self._is_loading = False
        self._waiting: list[SaveDraft] = []
        self._sent: SaveDraft | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.save)
        document.contentsChanged.connect(self._follow)

    @property
    def is_saved(self) -> bool:
        return not (self._is_dirty or self._waiting)

    def switch(self, draft: Draft, notes: Notes, *, is_private: bool, is_stored: bool) -> None:
        """Save the draft that is open, and put this one in the editor."""
        self.save()
        if unsaved := [waiting for waiting in self._waiting if waiting.draft.key == draft.key]:
            draft, notes = unsaved[-1].draft, unsaved[-1].notes
        self.draft, self.notes, self.is_private, self._is_loading = draft, notes, is_private, True
        self._document.load(draft.text, is_assisted=draft.is_assisted)
        self._is_loading = False
        if draft.text and not is_stored:
            self._touch()
        self.changed.emit()

    def set_origin(self, origin: Origin) -> None:
        self.draft = replace(self.draft, origin=origin)
        self._touch()

    def set_notes(self, notes: Notes) -> None:
        if notes != self.notes:
            self.notes = notes
            self._touch()

    def forget(self, key: str) -> None:
        """Save no more of a draft that is about to be deleted."""
        self._waiting = [waiting for waiting in self._waiting if waiting.draft.key != key]
        self._is_dirty &= self.draft.key != key

    def save(self) -> None:
        self._queue()
        # Trying a locked store again would bring up the keyring's own prompt, over and over.
        is_locked = (
            isinstance(self.problem, StoreLockedError) and not self._worker.backend.is_unlocked
        )
        if self._waiting and self._sent is None and not is_locked:
            self._sent = self._waiting[0]
            self._worker.submit(self._sent, self._succeed, self._fail)

    def finish(self) -> None:
        """Hand over all that is left, for a worker that is about to stop."""
        self._timer.stop()
        self._queue()
        for waiting in self._waiting:
            if waiting is not self._sent:
                self._worker.submit(waiting)

    def _follow(self) -> None:
        if self._is_loading or (text := self._document.text()) == self.draft.text:
            return
        if loses_much(self.draft.text, text):
            self.save()  # So that what has just been lost is a version, however new it was.
        self.draft = replace(self.draft, text=text, is_assisted=self._document.is_assisted)
        self._touch()

    def _touch(self) -> None:
        if self.is_private:
            return
        self._is_dirty = True
        # Not restarted by each key, or steady typing would never be saved.
        if not self._timer.isActive():
            self._timer.start(_SAVE_MILLISECONDS)
        self.changed.emit()

    def _queue(self) -> None:
        if not self._is_dirty:
            return
        self._is_dirty = False
        last = self._waiting[-1] if self._waiting else None
        is_open = last is not None and last is not self._sent and last.draft.key == self.draft.key
        if last and is_open and not loses_much(last.draft.text, self.draft.text):
            self._waiting.pop()
        self._waiting.append(SaveDraft(self.draft, self.notes))

    def _succeed(self, _: None) -> None:
        self._waiting = [waiting for waiting in self._waiting if waiting is not self._sent]
        if self._sent and self._sent.draft.key != self.draft.key:
            self.stored.emit()
        self._sent = self.problem = None
        if self._waiting:
            self.save()
        self.changed.emit()

    def _fail(self, error: OwnhandError) -> None:
        self._sent, self.problem = None, error
        self._timer.start(_RETRY_MILLISECONDS)
        self.changed.emit()
