"""From a keystroke to grey text, in the real window, as writers' later posts are typed into it."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random

import numpy as np

from benchmarks.protocol import shortened
from benchmarks.suggesting.writers import Writer
from ownhand.library import Library

# About 52 words a minute, the mean in Dhakal and others, 2018. The corpora have no timings.
_MEDIAN_GAP, _GAP_SPREAD = 0.21, 0.5
_CHARACTERS = 110
_BUSY_WORDS = 1500


def report(writers: Sequence[Writer]) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(OWNHAND_HOME=home, OWNHAND_PASSPHRASE="for a benchmark")
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        with closing(Library()) as library:
            for number, writer in enumerate(writers):
                library.store.add_samples(str(number), [(post, "") for post in writer.profile])
        from PySide6.QtWidgets import QApplication

        application = QApplication([])
        sys.setswitchinterval(0.001)
        replay = _Replay()
        for is_busy in (False, True):
            replay.measure(writers, is_busy)
        replay.window.discard_and_close()
        application.quit()


class _Replay:
    def __init__(self) -> None:
        from ownhand_desktop.window import Window

        self.window, self._random = Window(), Random(0)
        self._answered = float("inf")
        self.window.suggester.answered.connect(self._note_answer)
        self.window.show()

    def measure(self, writers: Sequence[Writer], is_busy: bool) -> None:
        window, times = self.window, []
        for number, writer in enumerate(writers[: 1 if is_busy else None]):
            window.editor.load("")
            window.profiles.reload(str(number))
            _wait(lambda: False, 1)
            _wait(lambda: all(worker.is_idle for worker in window.workers), 300)
            if is_busy:
                self._start_anonymize(writers)
            text = " ".join(shortened(" ".join(writer.later[is_busy:])).split())[:_CHARACTERS]
            times += [found for key in text if key.isascii() and (found := self._press(key))]
        shown, answered = np.array(times).T * 1000
        print(f"{'during Anonymize' if is_busy else 'idle'}: {len(times)} keys left no ghost text")
        for name, own in (("grey text", shown), ("the model's answer", answered)):
            came = own[np.isfinite(own)]
            figures = np.percentile(came, [50, 90]).round() if len(came) else ()
            print(f"  {name} came before the next key after {len(came)}; median, p90: {figures} ms")
        # A key that the next one overtook counts as slower than all others.
        print(f"  the answer, over all: {np.percentile(answered, [50, 90], method='lower')} ms")

    def _start_anonymize(self, writers: Sequence[Writer]) -> None:
        from ownhand.revise.settings import Settings
        from ownhand_desktop.review.requests import Anonymize

        words = " ".join(post for writer in writers for post in writer.later).split()
        done: list[object] = []
        for size in (30, _BUSY_WORDS):  # The first loads the models.
            request = Anonymize("0", " ".join(words[:size]), Settings("balanced"))
            self.window.worker.submit(request, done.append, done.append)
            _wait(lambda: bool(done), 300)
        _wait(lambda: False, 3)

    def _press(self, key: str) -> tuple[float, float] | None:
        """Seconds to grey text and to the model's answer. None if the key only typed along."""
        from PySide6.QtTest import QTest

        editor, gap = self.window.editor, _MEDIAN_GAP * self._random.lognormvariate(0, _GAP_SPREAD)
        is_along = editor.ghost.startswith(key) and editor.ghost != key
        self._answered, start = float("inf"), time.perf_counter()
        QTest.keyClicks(editor, key)
        _wait(lambda: bool(editor.ghost), gap)
        shown = time.perf_counter() if editor.ghost else float("inf")
        _wait(lambda: False, start + gap - time.perf_counter())
        return None if is_along else (shown - start, self._answered - start)

    def _note_answer(self) -> None:
        self._answered = time.perf_counter()


def _wait(is_over: Callable[[], bool], seconds: float) -> None:
    from PySide6.QtCore import QCoreApplication

    end = time.perf_counter() + seconds
    while True:
        QCoreApplication.processEvents()
        if is_over() or time.perf_counter() > end:
            return
        time.sleep(0.002)
