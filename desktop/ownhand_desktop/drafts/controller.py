"""The Draft menu: which draft is open, and what becomes of the last one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from ownhand.errors import OwnhandError, StoreLockedError
from ownhand.store.records import Draft, Version
from ownhand_desktop.clipboard import read_text
from ownhand_desktop.drafts import requests
from ownhand_desktop.drafts.autosave import Autosave, new_draft
from ownhand_desktop.drafts.browser import Browser
from ownhand_desktop.drafts.files import DraftFiles
from ownhand_desktop.drafts.status import DraftStatus
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.notice import Notice
from ownhand_desktop.requests import Request, T
from ownhand_desktop.unlocking import submit_unlocking
from ownhand_desktop.widgets import action, confirm
from ownhand_desktop.worker import Worker

PRIVATE_LOSS = "This draft is private, so it is not kept. Copy it first, or it will be gone."
_PURGE = (
    "The original of this draft and its history are still in the store. Purge them, and go on in a "
    "private draft?"
)


class Drafts(QObject):
    switched = Signal()
    """Another draft is open, or this one has become private."""
    anonymize_wanted = Signal()
    unlocked = Signal()
    announced = Signal(str)
    failed = Signal(str)

    def __init__(self, window: QWidget, editor: Editor, worker: Worker) -> None:
        super().__init__(window)
        self._window, self._editor, self._worker = window, editor, worker
        self.autosave = Autosave(editor, worker)
        self.status = DraftStatus(self.autosave, self._unlock)
        self.files = DraftFiles(window, self.autosave, worker)
        self.offer = Notice()
        self._first_key: str | None = self.autosave.draft.key
        self._pasted: str | None = None
        self.new_action = action(self, "New draft", "Ctrl+N", self._new)
        self.private_action = action(
            self, "Private draft", "Ctrl+Shift+N", self._new_private, "A draft that is never saved"
        )
        self.clipboard_action = action(
            self, "Anonymize the clipboard", "Ctrl+Shift+V", self.anonymize_clipboard
        )
        self.list_action = action(self, "Drafts…", "Ctrl+Shift+O", self._list)
        self.versions_action = action(self, "Earlier versions…", "Ctrl+Shift+H", self._versions)
        self.purge_action = action(self, "Purge and make private…", "", self._ask_to_purge)
        self.open_action = action(
            self, "Open a file…", "Ctrl+O", lambda: self.files.ask_to_open(self.open_file)
        )
        self.save_action = action(self, "Save to file", "Ctrl+S", self.files.save)
        self.save_as_action = action(self, "Save as…", "Ctrl+Shift+S", self.files.ask_to_save)
        self.menu_groups = [
            [self.new_action, self.private_action, self.clipboard_action],
            [self.list_action, self.versions_action, self.purge_action],
            [self.open_action, self.save_action, self.save_as_action],
        ]
        self.files.announced.connect(self.announced)
        self.files.failed.connect(self.failed)
        editor.file_dropped.connect(self.open_file)

    @property
    def is_private(self) -> bool:
        return self.autosave.is_private

    @property
    def has_private_text(self) -> bool:
        return self.is_private and bool(self._editor.text().strip())

    def resume(self) -> None:
        """Reopen the last draft, however the app ended. Call again once the store is unlocked."""
        self.autosave.save()
        key, self._first_key = self._first_key, None

        def reopen(draft: Draft | None) -> None:
            if draft and self.autosave.draft == Draft(str(key), "") and self.autosave.is_saved:
                self._switch(draft, is_stored=True)

        def wait(error: OwnhandError) -> None:
            self._first_key = key if isinstance(error, StoreLockedError) else None

        if key is not None:
            self._worker.submit(requests.LoadDraft(None), reopen, wait)

    def open_file(self, path: Path) -> None:
        self._submit(requests.OpenFile(path), lambda opened: self._open(new_draft(*opened)))

    def open_text(self, text: str, then: Callable[[], object]) -> None:
        """As a new draft, with the cursor at its end."""

        def begin() -> None:
            self._switch(new_draft(text))
            self._editor.moveCursor(QTextCursor.MoveOperation.End)
            then()

        self._leave(begin)

    def anonymize_clipboard(self) -> None:
        def begin(text: str) -> None:
            self._switch(new_draft(text), is_private=True)
            self._pasted = self._editor.text()
            self.anonymize_wanted.emit()

        def take(text: str) -> None:
            if text.strip():
                self._leave(lambda: begin(text))
            else:
                self.failed.emit("The clipboard holds no text.")

        read_text(self._window, take)

    def offer_purge(self) -> None:
        if not self.is_private:
            self.offer.offer(_PURGE, "Purge", self._purge)

    def _new(self) -> None:
        self._open(new_draft())

    def _new_private(self) -> None:
        self._leave(lambda: self._switch(new_draft(), is_private=True))

    def _open(self, draft: Draft, *, is_stored: bool = False) -> None:
        self._leave(lambda: self._switch(draft, is_stored=is_stored))

    def _leave(self, go_on: Callable[[], object]) -> None:
        # Text that came from the clipboard untouched is still wherever it was copied from.
        if self.has_private_text and self._editor.text() != self._pasted:
            confirm(self._window, PRIVATE_LOSS, "Discard it", go_on)
        else:
            go_on()

    def _switch(self, draft: Draft, *, is_private: bool = False, is_stored: bool = False) -> None:
        self._pasted = None
        self.offer.hide()
        self.autosave.switch(draft, is_private=is_private, is_stored=is_stored)
        for kept in (
            self.versions_action,
            self.purge_action,
            self.save_action,
            self.save_as_action,
        ):
            kept.setEnabled(not is_private)
        self._editor.setFocus()
        self.switched.emit()

    def _list(self) -> None:
        def show(drafts: list[Version]) -> None:
            if not drafts:
                self.announced.emit("There is no saved draft yet.")
                return
            advice = "Drafts are kept in the encrypted store until you delete them."
            choices = {"Open": self._load, "Delete…": self._ask_to_delete}
            Browser(self._window, "Drafts", advice, drafts, choices)

        self.autosave.save()
        self._submit(requests.ListDrafts(), show)

    def _load(self, entry: Version) -> None:
        def show(draft: Draft | None) -> None:
            if draft is None:
                self.failed.emit("That draft has been deleted.")
            elif draft.key != self.autosave.draft.key:
                self._open(draft, is_stored=True)

        self._submit(requests.LoadDraft(entry.key), show)

    def _versions(self) -> None:
        def restore(version: Version) -> None:
            if version.key == self.autosave.draft.key:
                self._editor.replace_all(version.text)

        def show(versions: list[Version]) -> None:
            if not versions:
                self.announced.emit("This draft has no earlier version yet.")
                return
            advice = "Restoring a version is one step of Undo."
            Browser(self._window, "Earlier versions", advice, versions, {"Restore": restore})

        self.autosave.save()
        self._submit(requests.ListVersions(self.autosave.draft.key), show)

    def _ask_to_delete(self, entry: Version) -> None:
        def delete() -> None:
            self.autosave.forget(entry.key)
            if self.autosave.draft.key == entry.key:
                self._switch(new_draft())
            self._submit(requests.RemoveDraft(entry.key), lambda _: self._list())

        question = "Delete this draft and its earlier versions? This cannot be undone."
        confirm(self._window, question, "Delete", delete)

    def _ask_to_purge(self) -> None:
        key = self.autosave.draft.key
        question = (
            "Delete this draft and its history from the store? Its text stays in the window, as a "
            "private draft."
        )

        def purge() -> None:
            if key == self.autosave.draft.key:
                self._purge()

        confirm(self._window, question, "Purge", purge)

    def _purge(self) -> None:
        draft = self.autosave.draft

        def report(_: None) -> None:
            if draft.origin:
                self.failed.emit(f"Purged from the store. The file {draft.origin.path} remains.")
            else:
                self.announced.emit("Purged from the store, with its history.")

        def fail(error: OwnhandError) -> None:
            self.failed.emit(f"The purge is not complete. {error} See Drafts.")

        self.autosave.forget(draft.key)
        self._switch(replace(new_draft(draft.text), is_assisted=draft.is_assisted), is_private=True)
        submit_unlocking(self._worker, self._window, requests.RemoveDraft(draft.key), report, fail)

    def _unlock(self) -> None:
        def stay_locked(_: OwnhandError) -> None:
            self.autosave.changed.emit()

        request = requests.OpenStore()
        submit_unlocking(self._worker, self._window, request, self._go_on, stay_locked)

    def _go_on(self, _: object) -> None:
        self.autosave.save()
        self.unlocked.emit()

    def _submit(self, request: Request[T], done: Callable[[T], object]) -> None:
        submit_unlocking(
            self._worker, self._window, request, done, lambda error: self.failed.emit(str(error))
        )
