"""What the window asks of a worker. Requests and results are plain values, not Qt objects."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic

from ownhand.jobs import Job, T, single_step, stage
from ownhand.models.catalogue import locate, lookup
from ownhand.revise.settings import Settings
from ownhand.store.records import Profile, Sample
from ownhand.suggest.suggestion import Suggestion
from ownhand.text.edits import Span
from ownhand.text.revision import Revision
from ownhand_desktop.backend import Backend

if TYPE_CHECKING:
    from ownhand.library import Added


class Request(ABC, Generic[T]):
    priority: ClassVar[int] = 0
    """Lower runs first; equals run in order."""
    lane: ClassVar[str | None] = None
    """A new request cancels the last one of its lane."""
    is_saving: ClassVar[bool] = False
    """It is finished even if the window closes."""

    @abstractmethod
    def job(self, backend: Backend) -> Job[T]: ...


@dataclass(frozen=True)
class Unlock(Request[None]):
    passphrase: str = field(repr=False)

    def job(self, backend: Backend) -> Job[None]:
        yield 0.0
        backend.library(self.passphrase)


@dataclass(frozen=True)
class ListProfiles(Request[list[Profile]]):
    lane = "profiles"

    def job(self, backend: Backend) -> Job[list[Profile]]:
        from ownhand.library import store_exists

        return single_step(lambda: backend.library().store.profiles() if store_exists() else [])


@dataclass(frozen=True)
class ListSamples(Request[list[Sample]]):
    lane = "samples"
    profile: str

    def job(self, backend: Backend) -> Job[list[Sample]]:
        yield 0.0
        samples = backend.library().store.samples(self.profile)
        backend.sample_texts = {self.profile: [sample.text for sample in samples]}
        return samples


@dataclass(frozen=True)
class CreateProfile(Request[None]):
    is_saving = True
    name: str

    def job(self, backend: Backend) -> Job[None]:
        return single_step(lambda: backend.library().store.create_profile(self.name))


@dataclass(frozen=True)
class RemoveProfile(Request[None]):
    is_saving = True
    name: str

    def job(self, backend: Backend) -> Job[None]:
        backend.sample_texts.pop(self.name, None)
        return single_step(lambda: backend.library().remove_profile(self.name))


@dataclass(frozen=True)
class AddText(Request["Added"]):
    is_saving = True
    profile: str
    text: str = field(repr=False)

    def job(self, backend: Backend) -> "Job[Added]":
        return single_step(lambda: backend.library().add_text(self.profile, self.text))


@dataclass(frozen=True)
class AddFiles(Request["Added"]):
    is_saving = True
    profile: str
    paths: tuple[Path, ...]

    def job(self, backend: Backend) -> "Job[Added]":
        return backend.library().add_files(self.profile, self.paths)


@dataclass(frozen=True)
class RemoveSamples(Request[None]):
    is_saving = True
    profile: str
    ids: tuple[int, ...]

    def job(self, backend: Backend) -> Job[None]:
        return single_step(lambda: backend.library().store.remove_samples(self.profile, self.ids))


@dataclass(frozen=True)
class Suggest(Request[list[Suggestion]]):
    priority, lane = 1, "suggest"
    profile: str | None
    prefix: str = field(repr=False)

    def job(self, backend: Backend) -> Job[list[Suggestion]]:
        samples = backend.sample_texts.get(self.profile or "", [])
        return backend.tasks.suggest(self.prefix, samples, 1)


@dataclass(frozen=True)
class Revise(Request[Revision]):
    """Revise `paragraphs` of `draft`, changing only what lies in `selection`."""

    priority, lane = 2, "revise"
    is_anonymizing: bool
    profile: str | None
    draft: str = field(repr=False)
    paragraphs: Span
    selection: Span
    settings: Settings

    def job(self, backend: Backend) -> Job[Revision]:
        from ownhand.text.protected import protected_regions

        tasks, style = backend.tasks, None
        if self.profile is not None:
            style = yield from stage(backend.library().style(self.profile, tasks), 0.0, 0.3)
        revise = tasks.anonymize if self.is_anonymizing else tasks.rewrite
        job = revise([self.paragraphs.of(self.draft)], style, self.settings)
        (revision,) = yield from stage(job, 0.3, 1.0)
        if self.selection == Span(0, len(self.draft)):
            return revision
        # The paragraphs alone do not show that they lie in a block of code or a quotation.
        protected = protected_regions(self.draft)

        def is_free(span: Span) -> bool:
            is_selected = self.selection.start <= span.start and span.end <= self.selection.end
            return is_selected and not any(span.overlaps(region) for region in protected)

        kept = (e for e in revision.edits if is_free(e.span.shifted(self.paragraphs.start)))
        return replace(revision, edits=tuple(kept), verdict=None)


@dataclass(frozen=True)
class Prepare(Request[None]):
    """Load the models and read the samples before they are needed."""

    priority, lane = 3, "prepare"
    profile: str | None

    def job(self, backend: Backend) -> Job[None]:
        yield 0.0
        tasks = backend.tasks
        if locate(lookup("suggest")):
            yield from tasks.read_samples(backend.sample_texts.get(self.profile or "", []))
        if self.profile is not None:
            yield from backend.library().style(self.profile, tasks)


@dataclass(frozen=True)
class ReloadModels(Request[None]):
    def job(self, backend: Backend) -> Job[None]:
        return single_step(backend.tasks.forget_models)


@dataclass(frozen=True)
class InstallModel(Request[None]):
    """Download the model, or copy it from `folder`."""

    name: str
    folder: Path | None = None

    def job(self, backend: Backend) -> Job[None]:
        from ownhand.models import install

        model = lookup(self.name)
        return install.import_folder(model, self.folder) if self.folder else install.download(model)
