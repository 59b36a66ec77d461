"""The Draft menu: which draft is open, and what becomes of the last one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ownhand.errors import OwnhandError, StoreLockedError
from ownhand.store.records import Draft, Version
from ownhand_desktop.clipboard import read_text
from ownhand_desktop.drafts import requests
from ownhand_desktop.drafts.autosave import new_draft
from ownhand_desktop.drafts.files import DOCUMENTS, DraftFiles
from ownhand_desktop.drafts.notes import Notes
from ownhand_desktop.drafts.purging import purge
from ownhand_desktop.drafts.versions import Versions
from ownhand_desktop.messages import Topic
from ownhand_desktop.requests import Request, T
from ownhand_desktop.review.review import Goal
from ownhand_desktop.session import Session
from ownhand_desktop.unlocking import submit_unlocking
from ownhand_desktop.widgets import action, confirm

PRIVATE_LOSS = "This draft is private, so it is not kept. Copy it first, or it will be gone."
_CONVERTED = (
    "This is a copy of the text of {}, without its formatting, comments or properties. The file "
    "stays as it is: Save (Ctrl+S) makes a new text file."
)


class Drafts(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._autosave, self._messages = session, session.autosave, session.messages
        self.files = DraftFiles(session)
        self._first_key: str | None = session.autosave.draft.key
        self._pasted: str | None = None
        self._left = session.autosave.draft.key
        """The key of the last draft that was not private."""
        self.new_action = action(self, "New draft", "Ctrl+N", lambda: self._open(new_draft()))
        self.private_action = action(
            self, "Private draft", "Ctrl+Shift+N", self._new_private, "A draft that is never saved"
        )
        self.clipboard_action = action(
            self,
            "Anonymize the clipboard",
            "Ctrl+Shift+V",
            partial(self.revise_clipboard, "anonymize"),
        )
        rewrite = action(
            self, "Rewrite the clipboard", "", partial(self.revise_clipboard, "rewrite")
        )
        self.versions_action = action(self, "Earlier versions…", "Ctrl+Shift+H", self._versions)
        self.purge_action = action(self, "Purge and make private…", "", self._ask_to_purge)
        self.delete_action = action(
            self, "Delete this draft…", "", lambda: self.ask_to_delete(self._autosave.draft.key)
        )
        self.open_action = action(
            self, "Open a file…", "Ctrl+O", lambda: self.files.ask_to_open(self.open_file)
        )
        self.save_action = action(self, "Save to file", "Ctrl+S", self.files.save)
        self.save_as_action = action(self, "Save as…", "Ctrl+Shift+S", self.files.ask_to_save)
        self.menu_groups = [
            [self.new_action, self.private_action, self.clipboard_action, rewrite],
            [self.versions_action, self.purge_action, self.delete_action],
            [self.open_action, self.save_action, self.save_as_action],
        ]
        session.draft_opened.connect(self._enable)
        session.profiles.listed.connect(self.resume)

    @property
    def has_private_text(self) -> bool:
        return self._session.is_private and bool(self._session.document.text().strip())

    def resume(self) -> None:
        """Reopen the last draft, however the app ended. Call again once the store is unlocked."""
        self._autosave.save()
        key, self._first_key = self._first_key, None

        def wait(error: OwnhandError) -> None:
            self._first_key = key if isinstance(error, StoreLockedError) else None

        if key is not None:
            self._session.workers.store.submit(
                requests.LoadDraft(None), partial(self._reopen, key), wait
            )

    def put_away(self, then: Callable[[], object] = lambda: None) -> None:
        """Go back from a private draft to the one before it."""

        def go_back() -> None:
            request = requests.LoadDraft(self._left)
            self._session.open_draft(empty := new_draft(), Notes())
            self._session.workers.store.submit(request, partial(self._reopen, empty.key))
            then()

        self._leave(go_back) if self._session.is_private else then()

    def open_file(self, path: Path) -> None:
        def convert(read: tuple[str, list[str]]) -> None:
            text, doubts = read
            note = " ".join([_CONVERTED.format(path.name), *(f"In it, {d}." for d in doubts)])
            self.open_text(text, lambda: self._messages.post(Topic.OPENED, note))

        if path.suffix.lower() in DOCUMENTS:
            self._session.workers.reader.submit(
                requests.OpenDocument(path), convert, self._messages.tell
            )
        else:
            self._submit(requests.OpenFile(path), lambda opened: self._open(new_draft(*opened)))

    def open_text(self, text: str, then: Callable[[], object]) -> None:
        def begin() -> None:
            self._session.open_draft(new_draft(text), Notes())
            then()

        self._leave(begin)

    def open_stored(self, key: str) -> None:
        def show(stored: tuple[Draft, Notes] | None) -> None:
            if stored is None:
                self._messages.tell("That draft has been deleted.")
            elif key != self._autosave.draft.key:
                self._leave(lambda: self._session.open_draft(*stored, is_stored=True))

        self._session.show_page("draft")
        if key != self._autosave.draft.key:
            self._submit(requests.LoadDraft(key), show)

    def revise_clipboard(self, goal: Goal, *, prefers_selection: bool = False) -> None:
        def take(text: str) -> None:
            if text.strip():
                self.revise_privately(text, goal)
            else:
                self._messages.tell("The clipboard holds no text.")

        read_text(self._session.window, take, prefers_selection=prefers_selection)

    def revise_privately(
        self,
        text: str,
        goal: Goal,
        asker: QWidget | None = None,
        opened: Callable[[], object] = lambda: None,
    ) -> None:
        """`asker` is the window that asks before a private draft is lost."""
        session = self._session

        def run(key: str) -> None:
            if key == self._autosave.draft.key:
                session.runner.anonymize() if goal == "anonymize" else session.runner.rewrite()

        def begin() -> None:
            session.open_draft(draft := new_draft(text), Notes(), is_private=True)
            self._pasted = session.document.text()
            opened()
            # In a window that has only just opened, the profile is still on its way.
            session.profiles.when_listed(lambda: run(draft.key))

        self._leave(begin, asker)

    def ask_to_delete(self, key: str) -> None:
        def delete() -> None:
            if self._autosave.draft.key == key:
                self._session.open_draft(new_draft(), Notes())
            self._autosave.forget(key)
            self._submit(requests.RemoveDraft(key), lambda _: self._autosave.stored.emit())

        question = "Delete this draft and its earlier versions? This cannot be undone."
        confirm(self._session.window, question, "Delete", delete)

    def unlock(self) -> None:
        def go_on(_: object) -> None:
            self._autosave.save()
            self._session.profiles.reload()

        worker, window = self._session.workers.store, self._session.window
        submit_unlocking(
            worker, window, requests.OpenStore(), go_on, lambda _: self._autosave.changed.emit()
        )

    def _new_private(self) -> None:
        self._leave(lambda: self._session.open_draft(new_draft(), Notes(), is_private=True))

    def _open(self, draft: Draft) -> None:
        self._leave(lambda: self._session.open_draft(draft, Notes()))

    def _reopen(self, empty_key: str, stored: tuple[Draft, Notes] | None) -> None:
        """Unless the user has begun to write meanwhile."""
        if stored and self._autosave.draft == Draft(empty_key, "") and self._autosave.is_saved:
            self._session.open_draft(*stored, is_stored=True)

    def _leave(self, go_on: Callable[[], object], asker: QWidget | None = None) -> None:
        review, text = self._session.reviewing.current(), self._session.document.text()
        if review and not (
            review.decisions.details or review.decisions.wordings or review.decisions.typed
        ):
            text = review.post.original
        # Text that came from the clipboard untouched is still wherever it was copied from.
        if self.has_private_text and text != self._pasted:
            confirm(asker or self._session.window, PRIVATE_LOSS, "Discard it", go_on)
        else:
            go_on()

    def _enable(self) -> None:
        self._pasted = None
        self._messages.withdraw(Topic.OPENED)
        if not self._session.is_private:
            self._left = self._autosave.draft.key
        for kept in (
            self.versions_action,
            self.purge_action,
            self.save_action,
            self.save_as_action,
        ):
            kept.setEnabled(not self._session.is_private)

    def _versions(self) -> None:
        def restore(version: Version) -> None:
            if version.key == self._autosave.draft.key:
                self._session.reviewing.finish()
                self._session.document.replace_all(version.text)

        def show(versions: list[Version]) -> None:
            if versions:
                Versions(self._session.window, versions, restore)
            else:
                self._messages.announce("This draft has no earlier version yet.")

        self._autosave.save()
        self._submit(requests.ListVersions(self._autosave.draft.key), show)

    def _ask_to_purge(self) -> None:
        key = self._autosave.draft.key
        question = (
            "Delete this draft and its history from the store? It stays in the window, as a "
            "private draft."
        )

        def go_on() -> None:
            if key == self._autosave.draft.key:
                purge(self._session, is_private=True)

        confirm(self._session.window, question, "Purge", go_on)

    def _submit(self, request: Request[T], done: Callable[[T], object]) -> None:
        session = self._session
        submit_unlocking(session.workers.store, session.window, request, done, self._messages.tell)
