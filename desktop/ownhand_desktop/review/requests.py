"""What a review asks of the worker."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, TypeAlias

from ownhand import posting
from ownhand.errors import InputError
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.finding import Finding
from ownhand.privacy.post import Post
from ownhand.privacy.risk import Risk
from ownhand.privacy.writer import Writer
from ownhand.progress import Checkpoint, stages
from ownhand.revise.settings import Settings
from ownhand.text.edits import Span
from ownhand.text.revision import NO_WORDING
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request, Streaming

if TYPE_CHECKING:
    from ownhand.anonymizing import Anonymizing
    from ownhand.style.register.drift import Drift
    from ownhand.style.style import Style


@dataclass(frozen=True)
class Aim:
    """Whose voice a run goes toward or away from, and how."""

    profile: str | None
    settings: Settings
    blend: tuple[str, float] | None = None
    """A second profile, and its share."""

    def toward(
        self, backend: Backend, checkpoint: Checkpoint
    ) -> "tuple[Style | None, Settings, Checkpoint]":
        """With the checkpoint for the rest of the work."""
        (learning, rest), style = _stages(checkpoint), None
        if self.profile is not None:
            style = backend.library().blended(self.profile, self.blend, backend.engine, learning)
        return style, self.settings, rest

    def away(self, backend: Backend) -> Settings:
        if self.settings.pseudonym is None:
            return self.settings
        return posting.under_pseudonym(backend.library(), self.settings)


Progress: TypeAlias = tuple[Post, float | None]
"""The post so far, and the seconds left."""
Share: TypeAlias = Callable[[Progress], object]


class Propose(Streaming[Post, Progress]):
    priority, lane = 2, "revise"


@dataclass(frozen=True)
class Anonymize(Propose):
    aim: Aim
    original: str = field(repr=False)
    decisions: Decisions

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: Share) -> Post:
        story, rest = _anonymizing(backend, self.aim.profile, checkpoint)
        settings = self.aim.away(backend)
        return story.post(self.original, settings, self.decisions, lambda *a: share(a), rest)


@dataclass(frozen=True)
class Check(Propose):
    aim: Aim
    original: str = field(repr=False)
    last: Post

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: Share) -> Post:
        story, rest = _anonymizing(backend, self.aim.profile, checkpoint)
        return story.checked(self.original, self.aim.settings.locked, rest, self.last)


@dataclass(frozen=True)
class RewordPost(Propose):
    aim: Aim
    post: Post
    span: Span

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: Share) -> Post:
        story, rest = _anonymizing(backend, self.aim.profile, checkpoint)
        post = story.with_more_wordings(self.post, self.span, self.aim.away(backend), rest)
        if post.wording == self.post.wording:
            raise InputError(NO_WORDING)
        return post


@dataclass(frozen=True)
class Rewrite(Propose):
    aim: Aim
    last: Post
    span: Span | None

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: Share) -> Post:
        toward, story = self.aim.toward(backend, checkpoint), backend.engine.revising
        return story.rewritten(self.last, self.span, lambda *a: share(a), *toward)


@dataclass(frozen=True)
class Rephrase(Propose):
    aim: Aim
    post: Post
    span: Span

    def stream(self, backend: Backend, checkpoint: Checkpoint, share: Share) -> Post:
        toward = self.aim.toward(backend, checkpoint)
        return backend.engine.revising.rephrased(self.post, self.span, *toward)


@dataclass(frozen=True)
class Recheck(Request[Decisions]):
    priority, lane = 2, "weigh"
    profile: str | None
    post: Post
    decisions: Decisions

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Decisions:
        story, rest = _anonymizing(backend, self.profile, checkpoint)
        return story.rechecked(self.post, self.decisions, rest)


@dataclass(frozen=True)
class StandIn(Request[Finding]):
    priority = 1
    text: str = field(repr=False)
    span: Span

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Finding:
        return backend.engine.stand_in(self.text, self.span, progress=checkpoint)


@dataclass(frozen=True)
class Weigh(Request[Risk]):
    priority, lane = 2, "weigh"
    profile: str | None
    suspects: Sequence[str]
    earlier: Sequence[str] = field(repr=False)
    text: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Risk:
        story, rest = _anonymizing(backend, self.profile, checkpoint, self.suspects, self.earlier)
        return story.link(self.text, rest)


@dataclass(frozen=True)
class MeasureDrift(Request["Drift | None"]):
    priority, lane = 3, "weigh"
    before: str = field(repr=False)
    after: str = field(repr=False)

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Drift | None":
        if self.before == self.after:
            return None
        return backend.engine.anonymizing().drift(self.before, self.after, checkpoint)


@dataclass(frozen=True)
class LoadTerms(Request[list[str]]):
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> list[str]:
        return posting.saved_terms(backend.library(), self.profile)


def _anonymizing(
    backend: Backend,
    profile: str | None,
    checkpoint: Checkpoint,
    suspects: Sequence[str] = (),
    earlier: Sequence[str] = (),
) -> "tuple[Anonymizing, Checkpoint]":
    """With the checkpoint for the rest of the work."""
    (learning, rest), writer = _stages(checkpoint), Writer()
    if profile is not None:
        writer = posting.load_writer(backend.library(), backend.engine, profile, suspects, learning)
    return backend.engine.anonymizing(replace(writer, earlier=earlier)), rest


def _stages(checkpoint: Checkpoint) -> Iterable[Checkpoint]:
    return stages(checkpoint, learning=1, rest=9).values()
