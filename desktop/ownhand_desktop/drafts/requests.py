"""What drafts ask of the worker that saves them."""

from dataclasses import dataclass, field
from pathlib import Path

from ownhand.jobs import Job, single_step
from ownhand.store.records import Draft, Origin, Version
from ownhand.store.text_files import open_text, save_text
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request


class OpenStore(Request[object]):
    def job(self, backend: Backend) -> Job[object]:
        yield 0.0
        backend.library()
        return None


@dataclass(frozen=True)
class SaveDraft(Request[None]):
    is_saving = True
    draft: Draft

    def job(self, backend: Backend) -> Job[None]:
        return single_step(lambda: backend.library().store.drafts.save(self.draft))


@dataclass(frozen=True)
class LoadDraft(Request[Draft | None]):
    key: str | None
    """None for the one that was saved last."""

    def job(self, backend: Backend) -> Job[Draft | None]:
        yield 0.0
        if (library := backend.existing_library()) is None:
            return None
        drafts = library.store.drafts
        return drafts.latest() if self.key is None else drafts.load(self.key)


class ListDrafts(Request[list[Version]]):
    def job(self, backend: Backend) -> Job[list[Version]]:
        yield 0.0
        library = backend.existing_library()
        return library.store.drafts.openings() if library else []


@dataclass(frozen=True)
class ListVersions(Request[list[Version]]):
    key: str

    def job(self, backend: Backend) -> Job[list[Version]]:
        yield 0.0
        library = backend.existing_library()
        return library.store.drafts.versions(self.key) if library else []


@dataclass(frozen=True)
class RemoveDraft(Request[None]):
    is_saving = True
    key: str

    def job(self, backend: Backend) -> Job[None]:
        yield 0.0
        if library := backend.existing_library():
            library.store.drafts.remove(self.key)


@dataclass(frozen=True)
class OpenFile(Request[tuple[str, Origin]]):
    path: Path

    def job(self, backend: Backend) -> Job[tuple[str, Origin]]:
        return single_step(lambda: open_text(self.path))


@dataclass(frozen=True)
class SaveFile(Request[Origin]):
    is_saving = True
    text: str = field(repr=False)
    path: Path
    origin: Origin | None
    overwrite: bool = False
    as_utf8: bool = False

    def job(self, backend: Backend) -> Job[Origin]:
        yield 0.0
        return save_text(
            self.text, self.path, self.origin, overwrite=self.overwrite, as_utf8=self.as_utf8
        )
