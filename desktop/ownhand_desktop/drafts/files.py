"""Saves a draft to its own file, and asks before anything in that file could be lost."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from ownhand.errors import OwnhandError
from ownhand.text.draft_files import ChangedOutsideError, NarrowEncodingError, Origin
from ownhand_desktop.dialogs import file_dialog
from ownhand_desktop.drafts.requests import SaveFile
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import confirm

DOCUMENTS = (".docx", ".odt", ".rtf", ".html", ".htm")
"""They are opened as their text alone, and never written."""
_TEXTS = "*.txt *.md *.markdown *.text"
_TO_OPEN = f"Texts and documents ({' *'.join([_TEXTS, *DOCUMENTS])});;All files (*)"
_TO_SAVE = f"Text and Markdown ({_TEXTS});;All files (*)"
_ONLY_TEXT = (
    "Nothing was saved: Ownhand writes only plain text. Choose a name that ends in .txt or .md."
)


class DraftFiles(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._window, self._autosave = session.window, session.autosave
        self._worker, self._messages = session.workers.store, session.messages
        self._is_writing = False
        self._next: tuple[str, Path] | None = None

    def ask_to_open(self, open_file: Callable[[Path], object]) -> None:
        dialog = self._dialog("Open", _TO_OPEN, open_file)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def save(self) -> None:
        origin = self._autosave.draft.origin
        if origin and origin.path.suffix.lower() not in DOCUMENTS:
            self.save_to(origin.path)
        else:
            self.ask_to_save()

    def ask_to_save(self) -> None:
        key = self._autosave.draft.key
        dialog = self._dialog("Save, not encrypted", _TO_SAVE, lambda path: self._save(key, path))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("txt")
        dialog.open()

    def save_to(self, path: Path) -> None:
        self._save(self._autosave.draft.key, path)

    def _save(self, key: str, path: Path) -> None:
        draft = self._autosave.draft
        if self._autosave.is_private or draft.key != key:
            self._messages.tell("Nothing was saved: the draft is private, or is no longer open.")
        elif any(name.suffix.lower() in DOCUMENTS for name in (path, Path(os.path.realpath(path)))):
            self._messages.tell(_ONLY_TEXT)
        elif self._is_writing:
            # Sent now, it would take the first save for another program's.
            self._next = key, path
        else:
            self._send(key, SaveFile(draft.text, path, draft.origin))

    def _send(self, key: str, request: SaveFile) -> None:
        def succeed(origin: Origin) -> None:
            if self._autosave.draft.key == key:
                self._autosave.set_origin(origin)
            self._messages.announce(f"Saved {origin.path.name}.")
            self._is_writing, waiting, self._next = False, self._next, None
            if waiting:
                self._save(*waiting)

        def fail(error: OwnhandError) -> None:
            self._is_writing, self._next = False, None
            if isinstance(error, ChangedOutsideError):
                answer, again = "Overwrite it", replace(request, overwrite=True)
            elif isinstance(error, NarrowEncodingError):
                answer, again = "Save as UTF-8", replace(request, as_utf8=True)
            else:
                self._messages.tell(error)
                return
            confirm(self._window, str(error), answer, lambda: self._send(key, again))

        self._is_writing = True
        self._worker.submit(request, succeed, fail)

    def _dialog(self, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
        return file_dialog(self._window, title, kinds, lambda paths: chosen(paths[0]))
