"""What the linkability report asks of the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ownhand import posting
from ownhand.jobs import Job, single_step, stage
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request


@dataclass(frozen=True)
class Weigh(Request[posting.Report | None]):
    priority, lane = 2, "weigh"
    profile: str
    suspects: Sequence[str]
    earlier: Sequence[str] = field(repr=False)
    before: str = field(repr=False)
    after: str = field(repr=False)

    def job(self, backend: Backend) -> Job[posting.Report | None]:
        loading = posting.load_writer(backend.library(), backend.tasks, self.profile, self.suspects)
        writer = replace((yield from stage(loading, 0.0, 0.3)), earlier=self.earlier)
        weighing = posting.report(backend.tasks, self.before, self.after, writer)
        return (yield from stage(weighing, 0.3, 1.0))


@dataclass(frozen=True)
class LoadTerms(Request[list[str]]):
    profile: str

    def job(self, backend: Backend) -> Job[list[str]]:
        return single_step(lambda: posting.saved_terms(backend.library(), self.profile))
