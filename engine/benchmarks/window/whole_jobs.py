"""Each job on a long draft, from its start to its applied result. Run it on a quiet machine.

Cancel takes effect at a job's next checkpoint, so the longest step bounds its delay.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import numpy as np
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtTest import QTest

from benchmarks.window.driving import opened_window, pause, wait
from benchmarks.window.timing import delays_of_loop, long_draft, warm_up
from ownhand_desktop import worker
from ownhand_desktop.window import Window

_LONGEST_JOB = 4 * 3600
_PLACES_SHOWN = 5


def measure(posts: Sequence[str], effort: str) -> None:
    draft = long_draft(posts)
    with opened_window() as window:
        warm_up(window, posts[-1], effort)
        session, wording = window.session, window.side.review.wording

        def watch(title: str, act: Callable[[], object]) -> None:
            _watch(window, title, act)

        def revise(action: QAction) -> None:
            watch("Opening the draft", lambda: session.document.load(draft))
            window.page.editor.moveCursor(QTextCursor.MoveOperation.End)
            watch(action.text(), action.trigger)
            assert session.reviewing.review is not None, window.message_bar.text.text()
            print(f"  {wording.summary.text()}")
            watch("Keep my wording", wording.mine_button.click)
            watch("Use new wording", wording.new_button.click)
            watch("Typing in the review", lambda: _type_and_take_back(window))
            watch("Changes", lambda: session.reviewing.turn("changes"))
            watch("Finish", session.reviewing.finish)
            watch("Typing after it", lambda: _type_and_take_back(window))

        revise(window.commands.anonymize)
        revise(window.commands.rewrite)
        watch("Insight", window.side.insight.action.trigger)


def _type_and_take_back(window: Window) -> None:
    for keys in ("and so on", "\b" * 9):
        for key in keys:
            QTest.keyClicks(window.page.editor, key)
            pause(0.2)


def _watch(window: Window, title: str, act: Callable[[], object]) -> None:
    """Until all that follows from `act` is over, such as the verdict after a review."""
    began = time.perf_counter()
    with _steps() as steps, delays_of_loop() as delays:
        act()
        while True:
            wait(lambda: window.session.workers.are_idle, _LONGEST_JOB)
            known = len(steps)
            pause(0.7)
            if len(steps) == known and window.session.workers.are_idle:
                break
    by_place = {place: seconds for seconds, place in sorted(steps)}
    longest = sorted(by_place, key=lambda place: -by_place[place])[:_PLACES_SHOWN]
    print(
        f"{title}: {time.perf_counter() - began:.0f} s; delay p99 "
        f"{np.percentile(delays, 99):.0f} ms, longest {max(delays):.0f} ms; longest steps: "
        + ", ".join(f"{by_place[place]:.2f} s {place}" for place in longest),
        flush=True,
    )


@contextmanager
def _steps() -> Iterator[list[tuple[float, str]]]:
    """The time from each checkpoint to the next, and the job that it was in."""
    steps: list[tuple[float, str]] = []
    began: dict[int, float] = {}
    carry_out, checkpoint = worker._Thread._carry_out, worker._Thread._checkpoint

    def lap(ticket: int, entry: Any) -> None:
        now = time.perf_counter()
        place = f"{type(entry.request).__name__} (from {max(entry.shown[0], 0)}%)"
        steps.append((now - began[ticket], sys.intern(place)))
        began[ticket] = now

    def timed_job(thread: Any, ticket: int, entry: Any) -> bool:
        began[ticket] = time.perf_counter()
        is_over = carry_out(thread, ticket, entry)
        lap(ticket, entry)
        return is_over

    def timed_checkpoint(thread: Any, ticket: int, entry: Any, done: float) -> None:
        lap(ticket, entry)
        checkpoint(thread, ticket, entry, done)

    with patch.multiple(worker._Thread, _carry_out=timed_job, _checkpoint=timed_checkpoint):
        yield steps
