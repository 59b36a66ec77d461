"""What drafts ask of the worker that saves them."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import regex

from ownhand.progress import Checkpoint
from ownhand.store.records import Draft, Version, opening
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
class Listed:
    key: str
    title: str = field(repr=False)
    saved_at: datetime
    found: tuple[str, ...] = field(default=(), repr=False)
    """Its `excerpt`, in a search."""


@dataclass(frozen=True)
class ListDrafts(Request[list[Listed]]):
    """With a `query`, those that hold all its words."""

    lane = "drafts"
    query: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[Listed]:
        if (library := backend.existing_library()) is None:
            return []
        drafts, listed = library.store.drafts, []
        # In Python, since SQLite knows the letter case of ASCII alone.
        for entry in drafts.openings():
            checkpoint(0.0)
            draft = drafts.load(entry.key) if self.query else None
            if (found := excerpt(draft.text, self.query) if draft else ()) or not self.query:
                listed.append(Listed(entry.key, opening(entry.text), entry.saved_at, found))
        return listed


def excerpt(text: str, query: str) -> tuple[str, ...]:
    """The first match, between what leads to it and what follows. Empty unless all words match."""
    words = (regex.sub("['’]", "['’]", regex.escape(word)) for word in query.split())
    matches = [regex.search(word, text, regex.IGNORECASE | regex.FULLCASE) for word in words]
    if not (matches and matches[0] and all(matches)):
        return ()
    at, end = matches[0].span()
    start = text.find(" ", at - _LEAD, at) + 1 or at if at > _LEAD else 0
    parts = "…" * bool(start) + text[start:at].lstrip(), text[at:end], text[end : end + _EXCERPT]
    return tuple(regex.sub(r"\s+", " ", part) for part in parts)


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
