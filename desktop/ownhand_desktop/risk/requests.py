"""What the linkability report asks of the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ownhand import posting
from ownhand.progress import Checkpoint, part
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

    def job(self, backend: Backend, checkpoint: Checkpoint) -> posting.Report | None:
        writer = replace(
            posting.load_writer(
                backend.library(),
                backend.engine,
                self.profile,
                self.suspects,
                part(checkpoint, 0.0, 0.3),
            ),
            earlier=self.earlier,
        )
        return posting.report(
            backend.engine, self.before, self.after, writer, part(checkpoint, 0.3, 1.0)
        )


@dataclass(frozen=True)
class LoadTerms(Request[list[str]]):
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[str]:
        return posting.saved_terms(backend.library(), self.profile)
