"""What formal privacy asks of the worker."""

from dataclasses import dataclass, field

from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request


@dataclass(frozen=True)
class Privatize(Request[Privatized]):
    priority = 2
    draft: str = field(repr=False)
    terms: Terms

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Privatized:
        terms = self.terms
        return backend.engine.privatize(
            self.draft, terms.epsilon, terms.mechanism, loose=terms.loose, progress=checkpoint
        )
