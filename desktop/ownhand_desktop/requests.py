"""What the window asks of a worker. Requests and results are plain values, not Qt objects."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Generic

from ownhand.jobs import Job, T, single_step
from ownhand.models.catalogue import locate, lookup
from ownhand.suggest.suggestion import Suggestion
from ownhand_desktop.backend import Backend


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
class Suggest(Request[list[Suggestion]]):
    priority, lane = 1, "suggest"
    profile: str | None
    prefix: str = field(repr=False)

    def job(self, backend: Backend) -> Job[list[Suggestion]]:
        samples = backend.sample_texts.get(self.profile or "", [])
        return backend.tasks.suggest(self.prefix, samples, 1)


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
