"""How soon the window is up, and how it answers during a long job. Run it on a quiet machine."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtTest import QTest

from benchmarks.window.driving import opened_window, pause, settle_review, wait
from ownhand_desktop.requests import UseDevice
from ownhand_desktop.window import Window

_DRAFT_WORDS, _STARTS = 50_000, 5
_TICK_MILLISECONDS, _KEY_MILLISECONDS = 5, 200
_PROOFREAD_WORDS, _ROUNDS = 100_000, 6
_BURST = "we recieve a apple, "
_FIRST_KEY = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from ownhand_desktop import app

def type_and_leave(window):
    QTest.keyClicks(window.page.editor, "a")
    window.page.editor.viewport().repaint()
    print(window.page.editor.text(), flush=True)
    os._exit(0)

class Typed(app.Window):
    def showEvent(self, event):
        QTimer.singleShot(1, lambda: type_and_leave(self))

app.Window = Typed
app.main()
"""


def start() -> None:
    seconds = []
    for _ in range(_STARTS):
        began = time.perf_counter()
        shown = subprocess.run([sys.executable, "-c", _FIRST_KEY], capture_output=True, check=True)
        seconds.append(time.perf_counter() - began)
        assert shown.stdout.strip() == b"a"
    print(f"to the first letter: median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def long_draft(posts: Sequence[str], words: int = _DRAFT_WORDS) -> str:
    lengths = np.cumsum([len(post.split()) for post in posts])
    return "\n\n".join(posts[: int(np.searchsorted(lengths, words)) + 1])


def typing(posts: Sequence[str]) -> None:
    """The window's own CPU time with the grammar check and without it, in turns.

    Each burst is followed by a pause in which the check runs. Suggestions would hide its cost.
    """

    def rest(milliseconds: int) -> None:
        """`pause` polls, which would add the same to both sides."""
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    seconds, draft = {"on": 0.0, "off": 0.0}, long_draft(posts, _PROOFREAD_WORDS)
    with opened_window() as window:
        editor, choices, marks = window.page.editor, window.session.choices, 0
        choices["suggestions"] = "off"
        window.session.document.load(draft)
        editor.moveCursor(QTextCursor.MoveOperation.End)
        wait(lambda: window.page.proofreading.marks)
        for state in ("on", "off", "off", "on") * (_ROUNDS // 2):
            choices["spelling"] = state
            rest(1500)
            began = time.thread_time()
            for key in _BURST:
                QTest.keyClicks(editor, key)
                rest(_KEY_MILLISECONDS // 2)
            rest(1500)
            seconds[state] += time.thread_time() - began
            marks = max(marks, len(window.page.proofreading.marks))
    on, off = (1000 * spent / (_ROUNDS * len(_BURST)) for spent in seconds.values())
    print(
        f"{len(draft.split())} words, up to {marks} marks: {on:.1f} ms a key with the check, "
        f"{off:.1f} ms without, ratio {on / off:.2f}"
    )


def warm_up(window: Window, post: str, effort: str) -> None:
    """Loads the models that `effort` uses."""
    window.session.options.effort = effort
    window.session.document.load(post)
    window.commands.anonymize.trigger()
    settle_review(window)
    window.session.reviewing.finish()


@contextmanager
def delays_of_loop() -> Iterator[list[float]]:
    """How late each tick of a fast timer comes, in milliseconds."""
    delays, last = list[float](), time.perf_counter()

    def tick() -> None:
        nonlocal last
        before, last = last, time.perf_counter()
        delays.append(1000 * (last - before) - _TICK_MILLISECONDS)

    ticker = QTimer(interval=_TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    ticker.timeout.connect(tick)
    ticker.start()
    yield delays
    ticker.stop()


def under_load(posts: Sequence[str], effort: str, before_cancel: Sequence[float]) -> None:
    draft = long_draft(posts)
    with opened_window() as window:
        warm_up(window, posts[-1], effort)
        for action in (window.commands.anonymize, window.commands.rewrite):
            window.session.reviewing.finish()
            window.session.document.load(draft)
            window.page.editor.moveCursor(QTextCursor.MoveOperation.End)
            pause(1)
            runs = [_run(window, action, seconds) for seconds in before_cancel]
            delays = np.concatenate([own for own, _ in runs])
            print(
                f"{action.text()}, {len(draft.split())} words: delay p99 "
                f"{np.percentile(delays, 99):.0f} ms, longest {delays.max():.0f} ms; "
                f"cancel {[round(seconds, 2) for _, seconds in runs]} s"
            )
        window.commands.anonymize.trigger()
        pause(5)
        began = time.perf_counter()
    print(f"quitting in the middle: {time.perf_counter() - began:.2f} s")


def _run(window: Window, action: QAction, seconds: float) -> tuple[list[float], float]:
    """Each tick's lateness while the user types, and the time until the worker is free again."""
    keys, typist = cycle("and so it goes on "), QTimer(interval=_KEY_MILLISECONDS)
    typist.timeout.connect(lambda: QTest.keyClicks(window.page.editor, next(keys)))
    typist.start()
    with delays_of_loop() as delays:
        action.trigger()
        pause(seconds)
    typist.stop()
    session, answers = window.session, list[str]()
    began = time.perf_counter()
    window.commands.cancel.trigger()
    assert not session.runner.is_running
    session.workers.engine.submit(UseDevice(None), answers.append)
    wait(lambda: answers)
    return delays, time.perf_counter() - began
