"""What the window asks of a worker. Requests and results are plain values, not Qt objects."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from ownhand.models.catalogue import lookup
from ownhand.models.server import Server
from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend

T = TypeVar("T")
Part = TypeVar("Part")

BACKGROUND = 3
"""A job of this priority or above gives way to a more urgent one, and then begins again."""


class Request(ABC, Generic[T]):
    priority: ClassVar[int] = 0
    """Lower runs first; equals run in order."""
    lane: ClassVar[str | None] = None
    """A new request cancels the last one of its lane."""
    is_saving: ClassVar[bool] = False
    """It is finished even if the window closes."""

    @abstractmethod
    def job(self, backend: Backend, checkpoint: Checkpoint) -> T: ...


class Streaming(Request[T], Generic[T, Part]):
    """It shares parts of its answer as they are ready."""

    @abstractmethod
    def stream(
        self, backend: Backend, checkpoint: Checkpoint, share: Callable[[Part], object]
    ) -> T: ...

    def job(self, backend: Backend, checkpoint: Checkpoint) -> T:
        return self.stream(backend, checkpoint, lambda _: None)


class Preload(Request[None]):
    """Copy looks for identifiers on the window's own thread, where it must not wait for this."""

    priority = 1

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        from ownhand.privacy.leaks.finder import private_spans

        private_spans("Write to jo@example.org.")


@dataclass(frozen=True)
class Unlock(Request[bool]):
    """The answer is whether it was the recovery key that opened the store."""

    passphrase: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> bool:
        from ownhand.store.keys import recovered_secret

        store = backend.library(self.passphrase).store
        return recovered_secret(self.passphrase) == recovered_secret(store.recovery_key())


@dataclass(frozen=True)
class UseDevice(Request[str]):
    """The answer describes the device in use. With no `name`, that stays."""

    name: str | None

    def job(self, backend: Backend, checkpoint: Checkpoint) -> str:
        if self.name:
            backend.use_device(self.name)
        return backend.engine.models.place


@dataclass(frozen=True)
class UseServer(Request[None]):
    server: Server | None

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        backend.engine.server = self.server


@dataclass(frozen=True)
class ReloadModels(Request[None]):
    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        return backend.engine.forget_models()


@dataclass(frozen=True)
class InstallModel(Request[None]):
    """Download the model, or copy it from `folder`."""

    name: str
    folder: Path | None = None

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        from ownhand.models import install

        model = lookup(self.name)
        if self.folder:
            install.import_folder(model, self.folder, checkpoint)
        else:
            install.download(model, checkpoint)
