"""What drafts ask of the worker that saves them."""

from dataclasses import dataclass, field
from pathlib import Path

from ownhand.progress import Checkpoint
from ownhand.store.records import Draft, Version
from ownhand.text.draft_files import Origin, open_text, save_text
from ownhand_desktop.backend import Backend
from ownhand_desktop.drafts.notes import Notes, load_notes, remove_notes, save_notes
from ownhand_desktop.requests import Request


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


class ListDrafts(Request[list[Version]]):
    lane = "drafts"

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[Version]:
        library = backend.existing_library()
        return library.store.drafts.openings() if library else []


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
