"""What Rewrite and Anonymize ask of the worker."""

from dataclasses import dataclass, field, replace

from ownhand.jobs import Job, stage
from ownhand.revise.settings import Settings
from ownhand.text.edits import Span
from ownhand.text.revision import Revision
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request


@dataclass(frozen=True)
class Revise(Request[Revision]):
    """Revise `paragraphs` of `draft`, changing only what lies in `selection`."""

    priority, lane = 2, "revise"
    is_anonymizing: bool
    profile: str | None
    draft: str = field(repr=False)
    paragraphs: Span
    selection: Span
    settings: Settings

    def job(self, backend: Backend) -> Job[Revision]:
        from ownhand.text.protected import protected_regions

        tasks, style = backend.tasks, None
        if self.profile is not None:
            style = yield from stage(backend.library().style(self.profile, tasks), 0.0, 0.3)
        revise = tasks.anonymize if self.is_anonymizing else tasks.rewrite
        job = revise([self.paragraphs.of(self.draft)], style, self.settings)
        (revision,) = yield from stage(job, 0.3, 1.0)
        if self.selection == Span(0, len(self.draft)):
            return revision
        # The paragraphs alone do not show that they lie in a block of code or a quotation.
        protected = protected_regions(self.draft)

        def is_free(span: Span) -> bool:
            is_selected = self.selection.start <= span.start and span.end <= self.selection.end
            return is_selected and not any(span.overlaps(region) for region in protected)

        kept = (e for e in revision.edits if is_free(e.span.shifted(self.paragraphs.start)))
        return replace(revision, edits=tuple(kept), verdict=None)
