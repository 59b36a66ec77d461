"""What Rewrite, Anonymize and Check ask of the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ownhand import posting
from ownhand.errors import InputError
from ownhand.privacy.finding import Finding
from ownhand.progress import Checkpoint, part
from ownhand.revise.settings import Settings
from ownhand.text.edits import Span
from ownhand.text.revision import NO_WORDING, Revision
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.style.style import Style


@dataclass(frozen=True)
class Proposal:
    revision: Revision
    findings: Sequence[Finding] | None = field(default=None, repr=False)
    """None if the content was not checked."""
    wordings: Sequence[Revision] = ()
    """Those to choose from, if there are several."""

    @property
    def is_for_posting(self) -> bool:
        return self.findings is not None


class Propose(Request[Proposal]):
    priority, lane = 2, "revise"


@dataclass(frozen=True)
class Rewrite(Propose):
    """Revise `paragraphs` of `draft`, changing only what lies in `selection`."""

    profile: str | None
    draft: str = field(repr=False)
    paragraphs: Span
    selection: Span
    settings: Settings
    blend: tuple[str, float] | None = None
    """A second profile, and its share."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Proposal:
        style = self._style(backend, checkpoint)
        (revision,) = backend.engine.revise(
            "rewrite",
            [self.paragraphs.of(self.draft)],
            style,
            self.settings,
            part(checkpoint, 0.3, 1.0),
        )
        return Proposal(self._selected(revision))

    def _style(self, backend: Backend, checkpoint: Checkpoint) -> "Style | None":
        if self.profile is None:
            return None
        return backend.library().blended(
            self.profile, self.blend, backend.engine, part(checkpoint, 0.0, 0.3)
        )

    def _selected(self, revision: Revision) -> Revision:
        from ownhand.text.protected import protected_regions

        if self.selection == Span(0, len(self.draft)):
            return revision
        # The paragraphs alone do not show that they lie in a block of code or a quotation.
        protected = protected_regions(self.draft)

        def is_free(span: Span) -> bool:
            is_selected = self.selection.start <= span.start and span.end <= self.selection.end
            return is_selected and not any(span.overlaps(region) for region in protected)

        kept = (e for e in revision.edits if is_free(e.span.shifted(self.paragraphs.start)))
        return replace(revision, edits=tuple(kept), verdict=None)


@dataclass(frozen=True)
class Rephrase(Rewrite):
    def job(self, backend: Backend, checkpoint: Checkpoint) -> Proposal:
        style = self._style(backend, checkpoint)
        found = (
            self._selected(self._ended(each))
            for each in backend.engine.revise(
                "rephrase",
                [self.paragraphs.of(self.draft)],
                style,
                self.settings,
                part(checkpoint, 0.3, 1.0),
            )
        )
        wordings = list({revision.text: revision for revision in found if revision.edits}.values())
        if not wordings:
            raise InputError(NO_WORDING)
        return Proposal(wordings[0], wordings=wordings)

    def _ended(self, revision: Revision) -> Revision:
        """The engine takes the last sentence for the text's end, and may drop its full stop."""
        if not self.draft[self.paragraphs.end :].strip():
            return revision
        end = len(revision.original)
        return replace(revision, edits=tuple(e for e in revision.edits if e.span.end < end))


@dataclass(frozen=True)
class Anonymize(Propose):
    profile: str | None
    draft: str = field(repr=False)
    settings: Settings | None
    """None to check the content, and leave the style alone."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Proposal:
        engine, writer = backend.engine, posting.Writer()
        if self.profile is not None:
            writer = posting.load_writer(
                backend.library(), engine, self.profile, (), part(checkpoint, 0.0, 0.3)
            )
        if self.settings is None:
            findings = engine.leaks(
                self.draft, writer.style, terms=writer.terms, progress=part(checkpoint, 0.3, 1.0)
            )
            return Proposal(Revision(self.draft, (), posting.check_notes(self.draft)), findings)
        settings = self.settings
        if settings.pseudonym:
            settings = posting.under_pseudonym(backend.library(), settings)
        revision, findings = posting.propose(
            engine, self.draft, writer, settings, part(checkpoint, 0.3, 1.0)
        )
        # The linkability report takes the verdict's place.
        return Proposal(replace(revision, verdict=None), findings)
