"""What the Insight panel asks of the worker."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ownhand.progress import Checkpoint, stages
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.style.habits.table import Entry
    from ownhand.style.register.analysis import Analysis
    from ownhand.style.register.writer import WriterRegister


@dataclass(frozen=True)
class Analyze(Request["Analysis"]):
    priority, lane = 2, "analyze"
    draft: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Analysis":
        return backend.engine.analyze(self.draft, progress=checkpoint)


@dataclass(frozen=True)
class Studied:
    revision: tuple[int, int]
    table: "list[Entry]"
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
        engine, stage = backend.engine, stages(checkpoint, register=5, learning=3, table=2)
        writer = study_writer(selection.texts, engine.models.required_parser, stage["register"])
        style = backend.library().style(self.profile, engine, stage["learning"])
        return Studied(selection.revision, engine.table(style, progress=stage["table"]), writer)
