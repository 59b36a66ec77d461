"""Seeded random actions of a user, checked against a record of what each draft should hold."""

import ctypes
import gc
import logging
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

from benchmarks.window.driving import opened_window, settle, wait
from benchmarks.window.user import Tally, User
from ownhand.library import Library
from ownhand_desktop.faults import log_fault

_PARTS = 8
_MAPPED, _IN_USE = 4, 7  # Fields of mallinfo2.


@dataclass
class Outcome(Tally):
    faults: list[str] = field(default_factory=list)
    drafts: int = 0
    threads: list[int] = field(default_factory=list)
    megabytes: list[int] = field(default_factory=list)
    """Like `threads`, after each eighth of the run. Linux only."""
    allocated: list[int] = field(default_factory=list)
    """Megabytes in use from glibc's allocator, which keeps freed ones resident."""
    objects: list[int] = field(default_factory=list)
    """Of Python's, at the same times."""


def play(posts: Sequence[str], count: int, seed: int, effort: str) -> Outcome:
    """On the store that the environment names, which must have a profile."""
    outcome, log, hook = Outcome(), BufferingHandler(count), sys.excepthook
    logging.getLogger("ownhand_desktop").addHandler(log)
    sys.excepthook = lambda _kind, error, _traceback: log_fault(error)
    try:
        with opened_window() as window:
            window.session.options.effort = effort
            user = User(window, posts, Random(seed), outcome)
            for _ in range(_PARTS):
                for _ in range(count // _PARTS):
                    user.act()
                window.commands.cancel.trigger()
                settle(window)
                _take_stock(outcome)
            wait(lambda: window.session.autosave.is_saved)
    finally:
        sys.excepthook = hook
        logging.getLogger("ownhand_desktop").removeHandler(log)
    outcome.faults = [record.getMessage() for record in log.buffer]
    with closing(Library()) as library:
        for key, text in user.drafts.items():
            stored = library.store.drafts.load(key)
            outcome.drafts += 1
            if (stored.text if stored else "") != text:
                outcome.lost.append("a stored draft")
    return outcome


def _take_stock(outcome: Outcome) -> None:
    gc.collect()
    outcome.objects.append(len(gc.get_objects()))
    if (status := Path("/proc/self/status")).exists():
        fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
        outcome.threads.append(int(fields["Threads"]))
        outcome.megabytes.append(int(fields["VmRSS"].split()[0]) // 1024)
        if mallinfo := getattr(ctypes.CDLL(None), "mallinfo2", None):
            mallinfo.restype = _Mallinfo
            counts = mallinfo().counts
            outcome.allocated.append((counts[_MAPPED] + counts[_IN_USE]) // 2**20)


class _Mallinfo(ctypes.Structure):
    _fields_ = (("counts", ctypes.c_size_t * 10),)
