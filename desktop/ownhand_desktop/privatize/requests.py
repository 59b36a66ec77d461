"""What formal privacy asks of the worker."""

from dataclasses import dataclass, field

from ownhand.jobs import Job
from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request


@dataclass(frozen=True)
class Privatize(Request[Privatized]):
    priority = 2
    draft: str = field(repr=False)
    terms: Terms

    def job(self, backend: Backend) -> Job[Privatized]:
        return backend.tasks.privatize(self.draft, self.terms)
