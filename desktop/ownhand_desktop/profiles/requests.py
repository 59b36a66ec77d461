"""What the profile manager asks of the workers."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ownhand import posting
from ownhand.importers.harvest import Harvest
from ownhand.progress import Checkpoint
from ownhand.store.records import NewSample, Sample
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request, T

if TYPE_CHECKING:
    from ownhand.library import Added, Library
    from ownhand.style.flags import Flag
    from ownhand.style.strength import Strength

_CHOSEN_AT = "chosen-at"


@dataclass(frozen=True)
class Contents:
    samples: list[Sample]
    strength: "Strength"
    is_own: bool


class ListProfiles(Request[tuple[list[str], str | None]]):
    """Their names, and the one that was chosen last."""

    lane = "profiles"

    def job(self, backend: Backend, checkpoint: Checkpoint) -> tuple[list[str], str | None]:
        if (library := backend.existing_library()) is None:
            return [], None
        names, get = (
            [profile.name for profile in library.store.profiles()],
            library.store.preferences.get,
        )
        return names, max(names, key=lambda name: get(_CHOSEN_AT, 0, profile=name), default=None)


@dataclass(frozen=True)
class NoteChoice(Request[None]):
    """In the store, since a profile's name is private."""

    is_saving = True
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        backend.library().store.preferences.set(_CHOSEN_AT, time.time(), profile=self.profile)


@dataclass(frozen=True)
class ListSamples(Request[Contents]):
    lane = "samples"
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Contents:
        samples = backend.library().store.samples(self.profile)
        checkpoint(0.5)
        is_own = self.profile in posting.own_profiles(backend.library())
        return Contents(samples, backend.library().strength(self.profile), is_own)


@dataclass(frozen=True)
class Change(Request[T]):
    """One transaction. `work` may hold only plain values, since another thread calls it."""

    is_saving = True
    work: "Callable[[Library], T]" = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> T:
        return self.work(backend.library())


@dataclass(frozen=True)
class ReadFiles(Request[Harvest]):
    priority = 2
    paths: tuple[Path, ...]

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Harvest:
        from ownhand.importers.reading import read_paths

        return read_paths(self.paths, checkpoint)


@dataclass(frozen=True)
class Sift(Request[Harvest]):
    """The same files under the user's answers, less what the profile has."""

    priority, lane = 1, "sift"
    profile: str
    harvest: Harvest = field(repr=False)
    speakers: tuple[str, ...] = field(default=(), repr=False)
    columns: tuple[str, ...] = ()

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Harvest:
        known = backend.library().store.texts(self.profile) if backend.is_unlocked else set()
        return self.harvest.choose(self.speakers, self.columns, known)


@dataclass(frozen=True)
class AddHarvest(Request["Added"]):
    is_saving = True
    profile: str
    harvest: Harvest = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Added":
        return backend.library().add_harvest(self.profile, self.harvest, checkpoint)


@dataclass(frozen=True)
class ReadExport(Request[tuple[str, list[NewSample]]]):
    path: Path
    passphrase: str | None = field(default=None, repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> tuple[str, list[NewSample]]:
        from ownhand.store.exports import read_export

        return read_export(self.path, self.passphrase)


@dataclass(frozen=True)
class Learn(Request[object]):
    """For the Engine's worker, so that the Style and its table are there before they are needed."""

    priority, lane = 4, "learn"
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> object:
        return backend.library().style(self.profile, backend.engine, checkpoint).table


@dataclass(frozen=True)
class FlagSamples(Request["dict[int, Flag]"]):
    """For the Engine's worker."""

    priority, lane = 3, "flags"
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "dict[int, Flag]":
        return backend.library().flags(self.profile, backend.engine, checkpoint)
