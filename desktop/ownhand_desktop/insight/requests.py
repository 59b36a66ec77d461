"""What the Insight panel asks of the worker."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.style.register.analysis import Analysis
    from ownhand.style.register.drift import Drift
    from ownhand.style.register.writer import WriterRegister


@dataclass(frozen=True)
class Analyze(Request["Analysis"]):
    priority, lane = 2, "analyze"
    draft: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Analysis":
        return backend.engine.analyze(self.draft, progress=checkpoint)


@dataclass(frozen=True)
class MeasureDrift(Request["Drift | None"]):
    priority, lane = 2, "drift"
    before: str = field(repr=False)
    after: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Drift | None":
        return backend.engine.revision_drift(self.before, self.after, checkpoint)


@dataclass(frozen=True)
class Studied:
    revision: tuple[int, int]
    writer: "WriterRegister"


@dataclass(frozen=True)
class StudyWriter(Request[Studied]):
    priority, lane = 3, "writer"
    profile: str
    known: Studied | None
    """The last answer, which stands if the samples are the same."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Studied:
        from ownhand.style.register.writer import study_writer

        store = backend.library().store
        if self.known and self.known.revision == store.revision(self.profile):
            return self.known
        selection = store.selection(self.profile)
        writer = study_writer(selection.texts, backend.engine.models.required_parser, checkpoint)
        return Studied(selection.revision, writer)
