"""What the parts of the profile manager share: the chosen profile, and the way to the store."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ownhand.errors import OwnhandError
from ownhand.store.records import Profile, profile_name
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.profiles import requests
from ownhand_desktop.profiles.requests import Contents
from ownhand_desktop.requests import Request, T
from ownhand_desktop.unlocking import submit_unlocking
from ownhand_desktop.worker import Worker

if TYPE_CHECKING:
    from ownhand.library import Library

_FIRST_PROFILE = "Me"


class Keeper(QObject):
    listed = Signal()
    loaded = Signal()
    """`contents` is that of `profile`."""
    chosen = Signal()
    """`profile` may be another, and its contents are on their way."""
    announced = Signal(str)
    failed = Signal(str)

    def __init__(self, window: QWidget, worker: Worker) -> None:
        super().__init__(window)
        self.window, self.worker = window, worker
        self.names: list[str] = []
        self.profile: str | None = None
        self.contents: Contents | None = None

    @property
    def receiver(self) -> str:
        """Where new samples go."""
        return self.profile or _FIRST_PROFILE

    def reload(self, wanted: str | None = None) -> None:
        def show(profiles: list[Profile]) -> None:
            self.names = [profile.name for profile in profiles]
            name = profile_name(wanted) if wanted else self.profile
            self.choose(name if name in self.names else next(iter(self.names), None))
            self.listed.emit()

        self.submit(requests.ListProfiles(), show)

    def choose(self, name: str | None) -> None:
        if name != self.profile:
            self.profile, self.contents = name, None
            self.chosen.emit()
        if name is None:
            self.worker.cancel_lane(requests.ListSamples.lane)
            self.loaded.emit()
        else:
            self.submit(requests.ListSamples(name), self._load)

    def change(
        self,
        work: "Callable[[Library], object]",
        *,
        dialog: EntryDialog | None = None,
        then_choose: str | None = None,
    ) -> None:
        """A text that `work` returns is announced. `dialog` stays open if it fails."""

        def finish(result: object) -> None:
            if dialog:
                dialog.accept()
            if isinstance(result, str):
                self.announced.emit(result)
            self.reload(then_choose)

        self.submit(requests.Change(work), finish, dialog.refuse if dialog else None)

    def submit(
        self,
        request: Request[T],
        done: Callable[[T], object],
        failed: Callable[[OwnhandError], object] | None = None,
    ) -> None:
        report = failed or (lambda error: self.failed.emit(str(error)))
        submit_unlocking(self.worker, self.window, request, done, report)

    def _load(self, contents: Contents) -> None:
        self.contents = contents
        self.loaded.emit()
