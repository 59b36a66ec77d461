"""What the stories of anonymizing, revising and suggesting share: the models, on one device."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from ownhand.arguments import as_style
from ownhand.errors import ModelError
from ownhand.models.cache import ModelCache
from ownhand.models.catalogue import is_rewriter_on
from ownhand.models.device import OUT_OF_MEMORY, Device, choose_device, is_out_of_memory
from ownhand.models.server import Server
from ownhand.privacy.details import Details
from ownhand.privacy.generalizer import Generalizer
from ownhand.privacy.last_stand_ins import LastStandIns
from ownhand.privacy.stand_in_guard import StandInGuard
from ownhand.privacy.tagger import Tagger
from ownhand.progress import Checkpoint, held, unwatched
from ownhand.revise.proposers.last_run import LastRun
from ownhand.style.learning import panel_version, relearn
from ownhand.style.likeness import Likeness
from ownhand.style.panel import Panel
from ownhand.style.style import Style
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.voice import Voice

P = ParamSpec("P")
T = TypeVar("T")
Owner = TypeVar("Owner", bound="Toolkit | Story")

_FELL_BACK = (
    "The GPU ran out of memory, so Ownhand goes on more slowly on the CPU. Close other programs "
    "that use the GPU before you start it again."
)


class Toolkit:
    """It holds no story, so that dropping it frees the models at once."""

    def __init__(
        self,
        device: str = "auto",
        notify: Callable[[str], object] = warnings.warn,
        *,
        server: Server | None = None,
    ) -> None:
        self.device: Device = choose_device(device)
        self.notify, self.server = notify, server
        if self.device.notice:
            notify(self.device.notice)
        self.voices: WeakKeyDictionary[Style, Voice] = WeakKeyDictionary()
        self._relearned: WeakKeyDictionary[Style, Style] = WeakKeyDictionary()
        self.forget_models()

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.device)

    @cached_property
    def likeness_model(self) -> Likeness:
        return Likeness(self.panel)

    @property
    def details(self) -> Details:
        may_write = self.models.has("writer") and is_rewriter_on()
        return Details(self._tagger, self._generalizer if may_write else None)

    def current(self, style: Style, checkpoint: Checkpoint = unwatched) -> Style:
        """A Style from another version of the panel is learned again from its samples."""
        known, parser = self._relearned.get(as_style(style), style), self.models.parser
        if known.panel_version != panel_version(self.panel, parser):
            known = relearn(style, self.panel, parser, held(checkpoint, 0))
            self._relearned[style] = known
        return known

    def move_to(self, device: Device) -> None:
        """Work that is under way finishes where it began."""
        self.device = device
        vars(self).pop("panel", None)
        vars(self).pop("likeness_model", None)
        self.forget_models()

    def forget_models(self) -> None:
        """Load them anew at the next use, after one has been replaced."""
        self.models, self.last_run = ModelCache(self.device), LastRun()
        self.last_stand_ins = LastStandIns()
        self.last_adapted: Adapted | None = None
        vars(self).pop("_tagger", None)
        vars(self).pop("_generalizer", None)

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self.models.encoder)

    @cached_property
    def _generalizer(self) -> Generalizer:
        models = self.models
        return Generalizer(lambda: models.writer, StandInGuard(models.encoder))


@dataclass(frozen=True)
class Story:
    tools: Toolkit


def or_on_cpu(work: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Begin again on the CPU when even the smallest batch does not fit in the GPU."""

    @wraps(work)
    def guarded(owner: Owner, /, *arguments: P.args, **options: P.kwargs) -> T:
        tools = owner.tools if isinstance(owner, Story) else owner
        device = tools.device
        try:
            return work(owner, *arguments, **options)
        except (RuntimeError, MemoryError, OSError) as error:
            if not is_out_of_memory(error):
                raise
            if device.is_cpu:
                raise ModelError(OUT_OF_MEMORY) from error
        # The other thread may have fallen back already.
        if not tools.device.is_cpu:
            tools.move_to(choose_device("cpu"))
            tools.notify(_FELL_BACK)
        return guarded(owner, *arguments, **options)

    return guarded
