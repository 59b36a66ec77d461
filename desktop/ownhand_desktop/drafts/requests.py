"""What drafts ask of the worker that saves them."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import regex

from ownhand.progress import Checkpoint
from ownhand.store.records import Draft, Version
from ownhand.text.draft_files import Origin, open_text, save_text
from ownhand_desktop.backend import Backend
from ownhand_desktop.drafts.notes import Notes, load_notes, remove_notes, save_notes
from ownhand_desktop.requests import Request

_LEAD, _EXCERPT = 10, 300


class OpenStore(Request[object]):
    def job(self, backend: Backend, checkpoint: Checkpoint) -> object:
        backend.library()
        return None


@dataclass(frozen=True)
class SaveDraft(Request[None]):
    is_saving = True
    draft: Draft
    notes: Notes

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        store = backend.library().store
        store.drafts.save(self.draft)
        save_notes(store, self.draft.key, self.notes)


@dataclass(frozen=True)
class LoadDraft(Request[tuple[Draft, Notes] | None]):
    key: str | None
    """None for the one that was saved last."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> tuple[Draft, Notes] | None:
        if (library := backend.existing_library()) is None:
            return None
        drafts = library.store.drafts
        draft = drafts.latest() if self.key is None else drafts.load(self.key)
        return (draft, load_notes(library.store, draft.key)) if draft else None


@dataclass(frozen=True)
class ListDrafts(Request[list[Version]]):
    """With a `query`, those that hold all its words, each from where the first is found."""

    lane = "drafts"
    query: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[Version]:
        if (library := backend.existing_library()) is None:
            return []
        drafts, found = library.store.drafts, []
        if not self.query:
            return drafts.openings()
        # In Python, since SQLite knows the letter case of ASCII alone.
        for entry in drafts.openings():
            checkpoint(0.0)
            if (draft := drafts.load(entry.key)) and (part := excerpt(draft.text, self.query)):
                found.append(replace(entry, text=part))
        return found


def excerpt(text: str, query: str) -> str:
    """The text from a word before the first match. Empty unless it holds every word of `query`."""
    words = (regex.sub("['’]", "['’]", regex.escape(word)) for word in query.split())
    matches = [regex.search(word, text, regex.IGNORECASE | regex.FULLCASE) for word in words]
    if not (matches and matches[0] and all(matches)):
        return ""
    at = matches[0].start()
    start = text.find(" ", at - _LEAD, at) + 1 or at if at > _LEAD else 0
    return "…" * bool(start) + text[start : start + _EXCERPT]


@dataclass(frozen=True)
class ListVersions(Request[list[Version]]):
    key: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[Version]:
        library = backend.existing_library()
        return library.store.drafts.versions(self.key) if library else []


@dataclass(frozen=True)
class RemoveDraft(Request[None]):
    is_saving = True
    key: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        if library := backend.existing_library():
            # First, since notes with no draft could never be found again.
            remove_notes(library.store, self.key)
            library.store.drafts.remove(self.key)


@dataclass(frozen=True)
class OpenFile(Request[tuple[str, Origin]]):
    path: Path

    def job(self, backend: Backend, checkpoint: Checkpoint) -> tuple[str, Origin]:
        return open_text(self.path)


@dataclass(frozen=True)
class OpenDocument(Request[tuple[str, list[str]]]):
    """Its text alone, and any doubts about it."""

    path: Path

    def job(self, backend: Backend, checkpoint: Checkpoint) -> tuple[str, list[str]]:
        from ownhand.importers.reading import read_document

        return read_document(self.path)


@dataclass(frozen=True)
class SaveFile(Request[Origin]):
    is_saving = True
    text: str = field(repr=False)
    path: Path
    origin: Origin | None
    overwrite: bool = False
    as_utf8: bool = False

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Origin:
        return save_text(
            self.text, self.path, self.origin, overwrite=self.overwrite, as_utf8=self.as_utf8
        )
