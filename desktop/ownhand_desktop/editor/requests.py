"""What suggestions ask of the worker."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.progress import Checkpoint, stages
from ownhand.suggest.limits import Lists
from ownhand.suggest.suggestion import Suggestion
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request, Streaming

if TYPE_CHECKING:
    from ownhand.suggest.voice import Voice


@dataclass(frozen=True)
class LearnVoice(Request["Voice"]):
    priority, lane = 2, "voice"
    profile: str | None
    blend: tuple[str, float] | None = None
    is_private: bool = False
    """A suggestion from the samples would put the writer's style back into a private draft."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Voice":
        never: tuple[str, ...] = ()
        # The command line may have removed the profile, which must not stop suggestions.
        with suppress(InputError):
            if self.profile is not None:
                library = backend.library()
                if not self.is_private:
                    return library.voice(self.profile, self.blend, backend.engine, checkpoint)
                never = library.lists(self.profile).never
        return backend.engine.suggesting.voice((), Lists(never=never), checkpoint)


@dataclass(frozen=True)
class ReadSamples(Request[None]):
    """Load the language model, and have it read the samples, before the first keystroke."""

    priority, lane = 3, "voice"
    voice: "Voice"

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        return backend.engine.suggesting.read_samples(self.voice, checkpoint)


@dataclass(frozen=True)
class Offer(Streaming[None, str]):
    """It shares the grey text as it grows."""

    priority, lane = 1, "suggest"
    voice: "Voice"
    prefix: str = field(repr=False)

    def stream(
        self, backend: Backend, checkpoint: Checkpoint, share: Callable[[str], object]
    ) -> None:
        suggesting = backend.engine.suggesting
        with backend.answering_key:
            suggesting.offer(self.prefix, self.voice, share, checkpoint)


@dataclass(frozen=True)
class Suggest(Request[list[Suggestion]]):
    priority, lane = 1, "suggest"
    voice: "Voice"
    prefix: str = field(repr=False)
    count: int

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[Suggestion]:
        return backend.engine.suggesting.next_words(self.prefix, self.voice, self.count, checkpoint)


@dataclass(frozen=True)
class Continue(Streaming[str, str]):
    """For the worker of long jobs, since a large model would hold up the suggestions."""

    priority, lane = 1, "continue"
    writer: LearnVoice
    prefix: str = field(repr=False)
    length: str

    def stream(
        self, backend: Backend, checkpoint: Checkpoint, share: Callable[[str], object]
    ) -> str:
        writer, engine, style = self.writer, backend.engine, None
        stage = stages(checkpoint, voice=1, learning=1, writing=18)
        voice = writer.job(backend, stage["voice"])
        if writer.profile is not None and not writer.is_private:
            # Too few samples to revise toward, which still leaves enough to write on.
            with suppress(InputError):
                style = backend.library().blended(
                    writer.profile, writer.blend, engine, stage["learning"]
                )
        return engine.suggesting.write_on(
            self.prefix, voice, style, self.length, None, stage["writing"], share
        )


@dataclass(frozen=True)
class LoadLists(Request[Lists]):
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Lists:
        return backend.library().lists(self.profile)
