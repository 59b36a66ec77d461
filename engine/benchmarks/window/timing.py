"""How soon the window is up, and how it answers during a long job. Run it on a quiet machine."""

import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import cycle

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtTest import QTest

from benchmarks.window.driving import opened_window, pause, settle, wait
from ownhand_desktop.requests import UseDevice
from ownhand_desktop.window import Window

_DRAFT_WORDS, _STARTS = 50_000, 5
_TICK_MILLISECONDS, _KEY_MILLISECONDS = 5, 200
_SECONDS_BEFORE_CANCEL = (1, 2, 4, 8, 16, 45)
_FIRST_KEY = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from ownhand_desktop import app

def type_and_leave(window):
    QTest.keyClicks(window.editor, "a")
    window.editor.viewport().repaint()
    print(window.editor.text(), flush=True)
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


def under_load(posts: Sequence[str]) -> None:
    lengths = np.cumsum([len(post.split()) for post in posts])
    draft = "\n\n".join(posts[: int(np.searchsorted(lengths, _DRAFT_WORDS)) + 1])
    with opened_window() as window:
        window.revising.options.effort = "thorough"
        window.editor.load(posts[-1])
        window.anonymize_action.trigger()  # To load the models.
        settle(window)
        for action in (window.anonymize_action, window.rewrite_action):
            window.editor.load(draft)
            window.editor.moveCursor(QTextCursor.MoveOperation.End)
            pause(1)
            runs = [_run(window, action, seconds) for seconds in _SECONDS_BEFORE_CANCEL]
            delays = np.concatenate([own for own, _ in runs]) * 1000
            print(
                f"{action.text()}, {len(draft.split())} words: delay p99 "
                f"{np.percentile(delays, 99):.0f} ms, longest {delays.max():.0f} ms; "
                f"cancel {[round(seconds, 2) for _, seconds in runs]} s"
            )
        window.anonymize_action.trigger()
        pause(5)
        began = time.perf_counter()
    print(f"quitting in the middle: {time.perf_counter() - began:.2f} s")


def _run(window: Window, action: QAction, seconds: float) -> tuple[list[float], float]:
    """Each tick's lateness while the user types, and the time until the worker is free again."""
    ticks, keys = [time.perf_counter()], cycle("and so it goes on ")
    ticker = QTimer(interval=_TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    typist = QTimer(interval=_KEY_MILLISECONDS)
    typist.timeout.connect(lambda: QTest.keyClicks(window.editor, next(keys)))
    for timer in (ticker, typist):
        timer.start()
    action.trigger()
    pause(seconds)
    for timer in (ticker, typist):
        timer.stop()
    assert window.cancel_button.isVisible(), window.notice.message.text()
    answers: list[str] = []
    began = time.perf_counter()
    window.cancel_button.click()
    window.worker.submit(UseDevice(None), answers.append)
    wait(lambda: answers)
    return list(np.diff(ticks) - _TICK_MILLISECONDS / 1000), time.perf_counter() - began
