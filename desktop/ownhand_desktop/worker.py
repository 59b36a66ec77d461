"""A background thread that runs one job at a time, the most urgent first."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal, Slot

from ownhand.errors import Cancelled, OwnhandError
from ownhand.progress import stage_of
from ownhand_desktop.backend import Backend
from ownhand_desktop.faults import log_fault
from ownhand_desktop.requests import BACKGROUND, Request, Streaming, T

_FAULT = (
    "Ownhand hit a fault ({}). Your text is unchanged. Try again; if it comes back, restart "
    "Ownhand, and run `ownhand doctor` to check the installation."
)
_NICENESS = 10


class _Stopped(Cancelled):
    """Raised at a checkpoint, to end a job that is cancelled or must give way."""


@dataclass
class _Entry:
    request: Request[Any]
    shown: tuple[int, str] = (-1, "")
    is_cancelled: bool = False


class _Thread(QThread):
    progressed = Signal(int, int, str)
    shared = Signal(int, object)
    succeeded = Signal(int, object)
    failed = Signal(int, object)

    def __init__(self, parent: QObject, backend: Backend, is_heavy: bool) -> None:
        super().__init__(parent)
        self._backend, self._is_heavy = backend, is_heavy
        self._entries: dict[int, _Entry] = {}
        self._changed = threading.Condition()
        self._is_stopping = False

    def add(self, ticket: int, request: Request[Any]) -> None:
        with self._changed:
            self._entries[ticket] = _Entry(request)
            self._changed.notify()

    def cancel(self, ticket: int) -> None:
        with self._changed:
            if entry := self._entries.get(ticket):
                entry.is_cancelled = True

    def stop(self) -> None:
        with self._changed:
            self._is_stopping = True
            for entry in self._entries.values():
                entry.is_cancelled |= not entry.request.is_saving
            self._changed.notify()

    def run(self) -> None:
        if self._is_heavy:
            self._lower_priority()
        while (ticket := self._most_urgent()) is not None:
            if self._carry_out(ticket, self._entries[ticket]):
                with self._changed:
                    del self._entries[ticket]

    def _lower_priority(self) -> None:
        """So that a suggestion gets a core at once, even while the rewriter uses all of them."""
        self.setPriority(QThread.Priority.LowPriority)
        if sys.platform == "linux":
            # Linux ignores Qt's priority. Its niceness is the thread's, and new threads inherit it.
            with suppress(OSError):
                os.nice(_NICENESS)

    def _most_urgent(self) -> int | None:
        with self._changed:
            self._changed.wait_for(lambda: self._entries or self._is_stopping)
            entries = self._entries
            return min(entries, key=lambda t: (entries[t].request.priority, t), default=None)

    def _carry_out(self, ticket: int, entry: _Entry) -> bool:
        """False if the job gave way to another, and must begin again."""
        try:
            if not entry.is_cancelled:
                checkpoint = partial(self._checkpoint, ticket, entry)
                request, share = entry.request, partial(self.shared.emit, ticket)
                if isinstance(request, Streaming):
                    self.succeeded.emit(ticket, request.stream(self._backend, checkpoint, share))
                else:
                    self.succeeded.emit(ticket, request.job(self._backend, checkpoint))
        except _Stopped:
            return entry.is_cancelled
        except OwnhandError as error:
            self.failed.emit(ticket, type(error)(str(error)))
        except BaseException as error:  # A panic in a Rust library is no Exception.
            log_fault(error)
            self.failed.emit(ticket, OwnhandError(_FAULT.format(type(error).__name__)))
        return True

    def _checkpoint(self, ticket: int, entry: _Entry, done: float) -> None:
        if self._is_heavy:
            with self._backend.answering_key:
                pass
        gives_way = entry.request.priority >= BACKGROUND and self._most_urgent() != ticket
        if entry.is_cancelled or gives_way:
            raise _Stopped
        if (shown := (int(100 * done), stage_of(done))) != entry.shown:
            entry.shown = shown
            self.progressed.emit(ticket, *shown)


@dataclass(frozen=True)
class _Waiting:
    lane: str | None
    done: Callable[[Any], object] | None
    failed: Callable[[OwnhandError], object] | None
    progress: Callable[[int, str], object] | None
    shared: Callable[[Any], object] | None


class Worker(QObject):
    """The window's side of the thread. Callbacks run on the GUI thread, unless cancelled."""

    noticed = Signal(str)
    """The engine has something to say that belongs to no one request."""

    def __init__(
        self, parent: QObject | None = None, backend: Backend | None = None, is_heavy: bool = False
    ) -> None:
        """Given another worker's `backend`, it shares that one's Engine and library."""
        super().__init__(parent)
        self.backend = backend or Backend(self.noticed.emit)
        self._tickets = count(1)
        self._waiting: dict[int, _Waiting] = {}
        self._thread = _Thread(self, self.backend, is_heavy)
        self._thread.progressed.connect(self._on_progress)
        self._thread.shared.connect(self._on_share)
        self._thread.succeeded.connect(self._on_success)
        self._thread.failed.connect(self._on_failure)
        self._thread.start()

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def submit(
        self,
        request: Request[T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[OwnhandError], object] | None = None,
        progress: Callable[[int, str], object] | None = None,
        shared: Callable[[Any], object] | None = None,
    ) -> int:
        if request.lane is not None:
            self.cancel_lane(request.lane)
        ticket = next(self._tickets)
        self._waiting[ticket] = _Waiting(request.lane, done, failed, progress, shared)
        self._thread.add(ticket, request)
        return ticket

    def cancel(self, ticket: int) -> None:
        self._waiting.pop(ticket, None)
        self._thread.cancel(ticket)

    def cancel_lane(self, lane: str | None) -> None:
        for ticket in [ticket for ticket, waiting in self._waiting.items() if waiting.lane == lane]:
            self.cancel(ticket)

    def stop(self) -> None:
        """Finish what is being saved, drop the rest, and wait for the thread."""
        self._waiting.clear()
        self._thread.stop()
        self._thread.wait()
        self.backend.close()

    @Slot(int, int, str)
    def _on_progress(self, ticket: int, percent: int, stage: str) -> None:
        if (waiting := self._waiting.get(ticket)) and waiting.progress:
            waiting.progress(percent, stage)

    @Slot(int, object)
    def _on_share(self, ticket: int, part: object) -> None:
        if (waiting := self._waiting.get(ticket)) and waiting.shared:
            waiting.shared(part)

    @Slot(int, object)
    def _on_success(self, ticket: int, result: object) -> None:
        if (waiting := self._waiting.pop(ticket, None)) and waiting.done:
            waiting.done(result)

    @Slot(int, object)
    def _on_failure(self, ticket: int, error: OwnhandError) -> None:
        if (waiting := self._waiting.pop(ticket, None)) and waiting.failed:
            waiting.failed(error)


class Workers:
    """Neither a model that is loading nor a slow file or connection may hold up a save."""

    def __init__(self, parent: QObject) -> None:
        self.engine = Worker(parent, is_heavy=True)
        self.suggesting, self.reader, self.downloader, self.store = (
            Worker(parent, self.engine.backend) for _ in range(4)
        )
        self.all = self.engine, self.suggesting, self.reader, self.downloader, self.store

    @property
    def are_idle(self) -> bool:
        return all(worker.is_idle for worker in self.all)

    def stop(self) -> None:
        for worker in self.all:
            worker.stop()
