"""What a review asks of the worker."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ownhand import posting
from ownhand.errors import InputError
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.finding import Finding
from ownhand.privacy.post import Post
from ownhand.privacy.verdict import Link
from ownhand.privacy.writer import Writer
from ownhand.progress import Checkpoint, part
from ownhand.revise.settings import Settings
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.revision import NO_WORDING, PROPOSED
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request, Streaming

if TYPE_CHECKING:
    from ownhand.style.register.drift import Drift
    from ownhand.style.style import Style

_LEARNING = 0.1
"""The share of a run that goes to the profile."""
_STOPS = ".!?"
_REPHRASED = "You asked for other wordings."


@dataclass(frozen=True)
class Aim:
    """Whose voice a run goes toward or away from, and how."""

    profile: str | None
    settings: Settings
    blend: tuple[str, float] | None = None
    """A second profile, and its share."""

    def style(self, backend: Backend, checkpoint: Checkpoint) -> "Style | None":
        if self.profile is None:
            return None
        learning = part(checkpoint, 0.0, _LEARNING)
        return backend.library().blended(self.profile, self.blend, backend.engine, learning)

    def pseudonym(self, backend: Backend) -> str | None:
        if self.settings.pseudonym is None:
            return None
        return posting.under_pseudonym(backend.library(), self.settings).pseudonym


@dataclass(frozen=True)
class Progress:
    post: Post
    seconds_left: float | None


class Propose(Streaming[Post, Progress]):
    priority, lane = 2, "revise"


@dataclass(frozen=True)
class Anonymize(Propose):
    aim: Aim
    original: str = field(repr=False)
    decisions: Decisions

    def stream(
        self, backend: Backend, checkpoint: Checkpoint, share: Callable[[Progress], object]
    ) -> Post:
        writer, settings = _writer(backend, self.aim.profile, checkpoint), self.aim.settings
        return backend.engine.anonymize_post(
            self.original,
            writer,
            settings.effort,
            strength=settings.strength,
            locked=settings.locked,
            pseudonym=self.aim.pseudonym(backend),
            decisions=self.decisions,
            on_piece=lambda post, seconds_left: share(Progress(post, seconds_left)),
            progress=part(checkpoint, _LEARNING, 1.0),
            hurry=settings.hurry,
        )


@dataclass(frozen=True)
class Check(Propose):
    """The details alone. The wording of `last` stays if it was made for the same details."""

    aim: Aim
    original: str = field(repr=False)
    last: Post

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: object) -> Post:
        writer, checking = _writer(backend, self.aim.profile, checkpoint), _rest(checkpoint)
        locked = self.aim.settings.locked
        post = backend.engine.check_post(self.original, writer, locked=locked, progress=checking)
        is_same = (post.original, post.findings) == (self.last.original, self.last.findings)
        return (
            replace(post, wording=self.last.wording, offers=self.last.offers) if is_same else post
        )


@dataclass(frozen=True)
class RewordPost(Propose):
    aim: Aim
    post: Post
    span: Span

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: object) -> Post:
        writer, locked = _writer(backend, self.aim.profile, checkpoint), self.aim.settings.locked
        post = backend.engine.reword_post(
            self.post,
            self.span,
            writer,
            locked=locked,
            pseudonym=self.aim.pseudonym(backend),
            progress=_rest(checkpoint),
        )
        if post.wording == self.post.wording:
            raise InputError(NO_WORDING)
        return post


@dataclass(frozen=True)
class Rewrite(Propose):
    aim: Aim
    last: Post
    """Its changes and offers outside `span` stay."""
    span: Span | None
    """Whole sentences, or None for all."""

    def stream(
        self, backend: Backend, checkpoint: Checkpoint, share: Callable[[Progress], object]
    ) -> Post:
        original, settings = self.last.original, self.aim.settings
        span = self.span or Span(0, len(original))

        def merged(old: Iterable[Edit], new: Iterable[Edit]) -> tuple[Edit, ...]:
            others = (edit for edit in old if not edit.span.overlaps(span))
            return _in_order([*others, *_placed(original, span, new)])

        def post(edits: Iterable[Edit], offers: Iterable[Edit] = ()) -> Post:
            wording, asked = merged(self.last.wording, edits), merged(self.last.offers, offers)
            return Post(original, (), wording, offers=asked)

        if (style := self.aim.style(backend, checkpoint)) is None:
            raise InputError("Rewriting needs a profile to aim at.")
        revision = backend.engine.rewrite(
            span.of(original),
            style,
            settings.effort,
            strength=settings.strength,
            locked=settings.locked,
            on_piece=lambda so_far: share(Progress(post(so_far.edits), so_far.seconds_left)),
            progress=_rest(checkpoint),
            hurry=settings.hurry,
        )
        likeness = [str(revision.verdict)] if revision.verdict and not self.span else []
        return replace(post(revision.edits, revision.offers), notes=(*likeness, *revision.notes))


@dataclass(frozen=True)
class Rephrase(Propose):
    """More wordings of `span`, after those that it has."""

    aim: Aim
    post: Post
    span: Span

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: object) -> Post:
        original, settings = self.post.original, self.aim.settings
        inside = [edit for edit in self.post.wording if edit.span.overlaps(self.span)]
        spans = [self.span, *(edit.span for edit in inside)]
        span = Span(min(own.start for own in spans), max(own.end for own in spans))

        def reading(edits: Iterable[Edit]) -> str:
            return apply_edits(span.of(original), [edit.shifted(-span.start) for edit in edits])

        known = [reading(inside), *(a for e in inside if e.span == span for a in e.alternatives)]
        engine, style = backend.engine, self.aim.style(backend, checkpoint)
        found, locked, rest = list[str](), settings.locked, _rest(checkpoint)
        ran = list[str]()
        if inside and style and settings.effort != "quick":
            found = engine.more_wordings(
                original, span, style, goal="rewrite", known=known, locked=locked, progress=rest
            )
        if not found:
            revisions = engine.rephrase(
                span.of(original),
                style,
                settings.effort,
                strength=settings.strength,
                locked=locked,
                progress=rest,
                hurry=settings.hurry,
            )
            found = [reading(_placed(original, span, revision.edits)) for revision in revisions]
            ran = [note for own in revisions for note in own.notes if note.endswith(PROPOSED)]
        if {*found} <= {*known, span.of(original)}:
            raise InputError(NO_WORDING)
        first, *more = (w for w in dict.fromkeys([*known, *found]) if w != span.of(original))
        edit = Edit(span, first, "rewording", inside[0].reason if inside else _REPHRASED, (*more,))
        others = (other for other in self.post.wording if other not in inside)
        notes = tuple(dict.fromkeys([*self.post.notes, *ran]))
        return replace(self.post, wording=_in_order([*others, edit]), notes=notes)


@dataclass(frozen=True)
class Recheck(Request[Decisions]):
    priority, lane = 2, "weigh"
    profile: str | None
    post: Post
    decisions: Decisions

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Decisions:
        writer = _writer(backend, self.profile, checkpoint)
        return backend.engine.recheck(self.post, self.decisions, writer, progress=_rest(checkpoint))


@dataclass(frozen=True)
class StandIn(Request[Finding]):
    priority = 1
    text: str = field(repr=False)
    span: Span

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Finding:
        return backend.engine.stand_in(self.text, self.span, progress=checkpoint)


@dataclass(frozen=True)
class Weigh(Request[Link]):
    priority, lane = 2, "weigh"
    profile: str | None
    suspects: Sequence[str]
    earlier: Sequence[str] = field(repr=False)
    text: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Link:
        writer = _writer(backend, self.profile, checkpoint, self.suspects)
        writer = replace(writer, earlier=self.earlier)
        return backend.engine.link(self.text, writer, progress=_rest(checkpoint))


@dataclass(frozen=True)
class MeasureDrift(Request["Drift | None"]):
    priority, lane = 3, "weigh"
    before: str = field(repr=False)
    after: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Drift | None":
        if self.before == self.after:
            return None
        return backend.engine.revision_drift(self.before, self.after, checkpoint)


@dataclass(frozen=True)
class LoadTerms(Request[list[str]]):
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[str]:
        return posting.saved_terms(backend.library(), self.profile)


def _writer(
    backend: Backend, profile: str | None, checkpoint: Checkpoint, suspects: Sequence[str] = ()
) -> Writer:
    if profile is None:
        return Writer()
    learning = part(checkpoint, 0.0, _LEARNING)
    return posting.load_writer(backend.library(), backend.engine, profile, suspects, learning)


def _rest(checkpoint: Checkpoint) -> Checkpoint:
    return part(checkpoint, _LEARNING, 1.0)


def _in_order(edits: Iterable[Edit]) -> tuple[Edit, ...]:
    return tuple(sorted(edits, key=lambda edit: edit.span))


def _placed(text: str, span: Span, edits: Iterable[Edit]) -> list[Edit]:
    """Edits of `span` alone, as edits of all of `text`."""
    from ownhand.text.protected import protected_regions

    placed = [edit.shifted(span.start) for edit in edits]
    if span.of(text).strip() == text.strip():
        return placed
    # The sentences alone do not show that they lie in a block of code or a quotation.
    around = [r for r in protected_regions(text) if r.start < span.start or span.end < r.end]
    free = [edit for edit in placed if not any(map(edit.span.overlaps, around))]
    stop = text[span.end - 1 : span.end]
    if stop not in _STOPS or not text[span.end :].strip():
        return free
    # The engine takes the last sentence for the text's end, and may drop its full stop.
    return [_stopped(edit, stop) if edit.span.end == span.end else edit for edit in free]


def _stopped(edit: Edit, stop: str) -> Edit:
    first, *rest = (
        wording + stop * (not wording or wording[-1].isalnum())
        for wording in (edit.replacement, *edit.alternatives)
    )
    return replace(edit, replacement=first, alternatives=tuple(rest))
