"""What suggestions ask of the worker."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.jobs import Job, single_step, stage
from ownhand.suggest.limits import Lists
from ownhand.suggest.suggestion import MOST_WORDS, Suggestion
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.suggest.voice import Voice


@dataclass(frozen=True)
class LearnVoice(Request["Voice"]):
    priority, lane = 2, "voice"
    profile: str | None
    blend: tuple[str, float] | None = None
    is_private: bool = False
    """A suggestion from the samples would put the writer's style back into a private draft."""

    def job(self, backend: Backend) -> "Job[Voice]":
        yield 0.0
        never: tuple[str, ...] = ()
        # The command line may have removed the profile, which must not stop suggestions.
        with suppress(InputError):
            if self.profile is not None:
                library = backend.library()
                if not self.is_private:
                    return (yield from library.voice(self.profile, self.blend, backend.tasks))
                never = library.lists(self.profile).never
        return (yield from backend.tasks.voice((), Lists(never=never)))


@dataclass(frozen=True)
class ReadSamples(Request[None]):
    """Load the language model, and have it read the samples, before the first keystroke."""

    priority, lane = 3, "voice"
    voice: "Voice"

    def job(self, backend: Backend) -> Job[None]:
        return backend.tasks.read_samples(self.voice)


@dataclass(frozen=True)
class Suggest(Request[list[Suggestion]]):
    priority, lane = 1, "suggest"
    voice: "Voice"
    prefix: str = field(repr=False)
    count: int = 1
    most_words: int = MOST_WORDS
    least: float = 0.0

    def job(self, backend: Backend) -> Job[list[Suggestion]]:
        tasks = backend.tasks
        return tasks.suggest(self.prefix, self.voice, self.count, self.most_words, self.least)


@dataclass(frozen=True)
class Continue(Request[str]):
    priority, lane = 1, Suggest.lane
    writer: LearnVoice
    prefix: str = field(repr=False)
    length: str

    def job(self, backend: Backend) -> Job[str]:
        writer, tasks, style = self.writer, backend.tasks, None
        voice = yield from stage(writer.job(backend), 0.0, 0.05)
        if writer.profile is not None and not writer.is_private:
            try:
                learning = backend.library().blended(writer.profile, writer.blend, tasks)
                style = yield from stage(learning, 0.05, 0.1)
            except InputError:
                pass  # Too few samples to revise toward, which still leaves enough to write on.
        writing = tasks.continue_text(self.prefix, voice, style, self.length, None)
        return (yield from stage(writing, 0.1, 1.0))


@dataclass(frozen=True)
class LoadLists(Request[Lists]):
    profile: str

    def job(self, backend: Backend) -> Job[Lists]:
        return single_step(lambda: backend.library().lists(self.profile))
