"""What Compare and its advice ask of the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ownhand.errors import InputError
from ownhand.progress import Checkpoint, stages
from ownhand_desktop.backend import Backend
from ownhand_desktop.requests import Request

if TYPE_CHECKING:
    from ownhand.style.comparison.comparing import Comparison
    from ownhand.style.comparison.fitting import Rival
    from ownhand.style.comparison.kinds import Kind

SPLIT_DECLINED = "split declined"
"""A preference of a profile."""


@dataclass(frozen=True)
class Source:
    """One side: a profile, some files, or else `text`."""

    title: str
    profile: str | None = None
    paths: tuple[Path, ...] = ()
    text: str = field(default="", repr=False)


@dataclass(frozen=True)
class Compare(Request["Comparison"]):
    priority = 2
    first: Source
    second: Source

    def job(self, backend: Backend, checkpoint: Checkpoint) -> "Comparison":
        problems: list[str] = []
        stage = stages(checkpoint, first=1, second=1, comparing=18)
        first = _read(self.first, backend, problems, stage["first"])
        second = _read(self.second, backend, problems, stage["second"])
        titles = self.first.title, self.second.title
        comparison = backend.engine.compare(
            first, second, names=titles, progress=stage["comparing"]
        )
        return replace(comparison, notes=(*problems, *comparison.notes))


def _read(
    source: Source, backend: Backend, problems: list[str], checkpoint: Checkpoint
) -> Sequence[str]:
    from ownhand.importers.reading import read_paths

    if source.profile is not None:
        return backend.library().store.selection(source.profile).texts
    if not source.paths:
        return [source.text]
    harvest = read_paths(source.paths, checkpoint)
    if harvest.needs_speaker:
        raise InputError(
            f"{source.title} is by several people. Add one person's part to a profile, and "
            "compare that."
        )
    if harvest.problems and not harvest.kept:
        raise InputError(harvest.problems[0])
    problems += harvest.problems
    return [item.text for item in harvest.kept]


@dataclass(frozen=True)
class Split:
    profile: str
    kinds: "tuple[Kind, Kind]"
    moving: tuple[int, ...] = field(repr=False)
    """The ids of the samples of the second kind."""


@dataclass(frozen=True)
class FindSplit(Request[Split | None]):
    priority, lane = 2, "split"
    profile: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Split | None:
        from ownhand.style.comparison.kinds import find_kinds

        selection = backend.library().store.selection(self.profile)
        kinds = find_kinds(selection.texts, checkpoint)
        if kinds is None:
            return None
        return Split(self.profile, kinds, tuple(selection.ids[i] for i in kinds[1].members))


@dataclass(frozen=True)
class Advice:
    revisions: tuple[tuple[str, tuple[int, int]], ...]
    """Of every profile, the chosen one first."""
    split: Split | None
    rivals: "Sequence[Rival]"


@dataclass(frozen=True)
class Survey(Request[Advice]):
    """Unasked, so it waits for all other work."""

    priority, lane = 5, "survey"
    profile: str
    known: Advice | None
    """The last answer, which stands if no profile has changed."""

    def job(self, backend: Backend, checkpoint: Checkpoint) -> Advice:
        from ownhand.style.comparison.fitting import find_rivals

        store = backend.library().store
        others = [other.name for other in store.profiles() if other.name != self.profile]
        revisions = tuple((name, store.revision(name)) for name in (self.profile, *others))
        if self.known and self.known.revisions == revisions:
            return self.known
        split = None
        if not store.preferences.get(SPLIT_DECLINED, profile=self.profile):
            split = FindSplit(self.profile).job(backend, checkpoint)
        if not others or (parser := backend.engine.models.parser) is None:
            return Advice(revisions, split, ())
        texts = {name: store.selection(name).texts for name in others}
        rivals = find_rivals(store.selection(self.profile).texts, texts, parser, checkpoint)
        return Advice(revisions, split, rivals)


@dataclass(frozen=True)
class FindFit(Request[str | None]):
    priority, lane = 4, "fit"
    draft: str = field(repr=False)
    rivals: "Sequence[Rival]"

    def job(self, backend: Backend, checkpoint: Checkpoint) -> str | None:
        from ownhand.style.comparison.fitting import better_fit

        return better_fit(
            self.draft, self.rivals, backend.engine.models.required_parser, checkpoint
        )
