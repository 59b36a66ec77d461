"""What the profile manager asks of the worker."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ownhand.jobs import Job, single_step
from ownhand.store.records import Profile, Sample
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.library import Added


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
