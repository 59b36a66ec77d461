"""The session's profiles: the chosen one, and the way to change them in the store."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ownhand import posting
from ownhand.errors import OwnhandError
from ownhand.store.records import Sample, profile_name
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.messages import Messages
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

    def __init__(self, window: QWidget, worker: Worker, messages: Messages) -> None:
        super().__init__(window)
        self.window, self.worker, self.messages = window, worker, messages
        self._waiting: list[Callable[[], object]] | None = []
        self.names: list[str] = []
        self.profile: str | None = None
        self.contents: Contents | None = None

    @property
    def receiver(self) -> str:
        """Where new samples go."""
        return self.profile or _FIRST_PROFILE

    @property
    def samples(self) -> list[Sample]:
        return self.contents.samples if self.contents else []

    def when_listed(self, go_on: Callable[[], object]) -> None:
        """At once, or as soon as the store has first said what profiles it has, or refused to."""
        go_on() if self._waiting is None else self._waiting.append(go_on)

    def reload(self, wanted: str | None = None) -> None:
        def show(listed: tuple[list[str], str | None]) -> None:
            self.names, last = listed
            name = profile_name(wanted) if wanted else self.profile
            self.choose(name if name in self.names else last)
            self.listed.emit()
            self._release()

        def refuse(error: OwnhandError) -> None:
            self._release()
            self.messages.tell(error)

        self.submit(requests.ListProfiles(), show, refuse)

    def choose(self, name: str | None) -> None:
        if name != self.profile:
            if name and self.profile:
                self.worker.submit(requests.NoteChoice(name))
            self.profile, self.contents = name, None
            self.chosen.emit()
        if name is None:
            self.worker.cancel_lane(requests.ListSamples.lane)
            self.loaded.emit()
        else:
            self.submit(requests.ListSamples(name), self._load)

    def choose_own(self) -> None:
        """Where the user's own writing goes. Without any profile, the first sample makes it."""

        def make(library: "Library") -> None:
            library.store.add_samples(_FIRST_PROFILE, ())
            posting.mark_own(library, _FIRST_PROFILE, True)

        if self.names:
            self.change(make, then_choose=_FIRST_PROFILE)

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
                self.messages.announce(result)
            self.reload(then_choose)

        self.submit(requests.Change(work), finish, dialog.refuse if dialog else None)

    def submit(
        self,
        request: Request[T],
        done: Callable[[T], object],
        failed: Callable[[OwnhandError], object] | None = None,
    ) -> None:
        submit_unlocking(self.worker, self.window, request, done, failed or self.messages.tell)

    def _release(self) -> None:
        waiting, self._waiting = self._waiting or [], None
        for go_on in waiting:
            go_on()

    def _load(self, contents: Contents) -> None:
        self.contents = contents
        self.loaded.emit()
