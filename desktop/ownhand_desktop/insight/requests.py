"""What the Insight panel asks of the worker."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ownhand.progress import Checkpoint, stages
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.style.habits.notable import NotableHabit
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
    notable: "list[NotableHabit]"
    writer: "WriterRegister"


@dataclass(frozen=True)
class StudyWriter(Request[Studied]):
    priority, lane = 3, "writer"
    profile: str
    known: Studied | None
    """The last answer, which stands if the samples are the same."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Studied:
        from ownhand.style.habits.notable import notable_habits
        from ownhand.style.habits.rates import HabitRates
        from ownhand.style.register.writer import study_writer

        store = backend.library().store
        if self.known and self.known.revision == store.revision(self.profile):
            return self.known
        selection = store.selection(self.profile)
        engine, texts = backend.engine, selection.texts
        stage = stages(checkpoint, register=5, learning=3, habits=2)
        writer = study_writer(texts, engine.models.required_parser, stage["register"])
        style = backend.library().style(self.profile, engine, stage["learning"])
        rates = HabitRates(style.embeddings["whole"].habits, engine.panel.usual_habits)
        notable = notable_habits(texts, rates, stage["habits"])
        return Studied(selection.revision, notable, writer)
