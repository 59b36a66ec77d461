"""From a keystroke to grey text, in the real window, as writers' later posts are typed into it."""

import time
from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from PySide6.QtTest import QTest

from benchmarks.suggesting.writers import Writer
from benchmarks.window.driving import opened_window, own_store, pause, settle, wait
from ownhand.privacy.decisions import Decisions
from ownhand.revise.settings import Settings
from ownhand_desktop.review.requests import Aim, Anonymize
from ownhand_desktop.window import Window

# About 52 words a minute, the mean in Dhakal and others, 2018. The corpora have no timings.
_MEDIAN_GAP, _GAP_SPREAD = 0.21, 0.5
_CHARACTERS = 180
_BUSY_WORDS = 600


def report(writers: Sequence[Writer]) -> None:
    profiles = {str(number): writer.profile for number, writer in enumerate(writers)}
    with own_store(profiles), opened_window() as window:
        replay = _Replay(window)
        for is_busy in (False, True):
            replay.measure(writers, is_busy)


class _Replay:
    def __init__(self, window: Window) -> None:
        self.window, self._random = window, Random()
        self._answered = float("inf")
        window.page.suggester.answered.connect(self._note_answer)

    def measure(self, writers: Sequence[Writer], is_busy: bool) -> None:
        window, times = self.window, []
        if is_busy:
            self._keep_anonymizing(" ".join(post for w in writers for post in w.later).split())
        for number, writer in enumerate(writers):
            window.session.document.load("")
            window.session.profiles.reload(str(number))
            # After a blank line, or the model would remember its answers from the idle run.
            window.page.editor.insertPlainText("\n" * is_busy)
            pause(1)
            wait(lambda: window.page.suggester.voice and window.session.workers.suggesting.is_idle)
            if not is_busy:
                settle(window)
            self._random.seed(number)
            text = " ".join(" ".join(writer.later).split())[:_CHARACTERS]
            times += [found for key in text if key.isascii() and (found := self._press(key))]
        shown, answered = np.array(times).T * 1000
        print(f"{'during Anonymize' if is_busy else 'idle'}: {len(times)} keys left no ghost text")
        for name, own in (("grey text", shown), ("the model's answer", answered)):
            came = own[np.isfinite(own)]
            figures = np.percentile(came, [50, 90]).round() if len(came) else ()
            print(f"  {name} came before the next key after {len(came)}; median, p90: {figures} ms")
        # A key that the next one overtook counts as slower than all others.
        print(f"  the answer, over all: {np.percentile(answered, [50, 90], method='lower')} ms")

    def _keep_anonymizing(self, words: Sequence[str]) -> None:
        """One post after another, once a short one has loaded the models."""

        def submit(size: int, then: Callable[[object], object]) -> None:
            start = self._random.randrange(len(words) - size)
            text = " ".join(words[start : start + size])
            request = Anonymize(Aim("0", Settings("balanced")), text, Decisions())
            self.window.session.workers.engine.submit(request, then, print)

        def again(_: object) -> None:
            submit(_BUSY_WORDS, again)

        submit(30, lambda _: None)
        settle(self.window)
        again(None)

    def _press(self, key: str) -> tuple[float, float] | None:
        """Seconds to grey text and to the model's answer. None if the key only typed along."""
        editor, gap = (
            self.window.page.editor,
            _MEDIAN_GAP * self._random.lognormvariate(0, _GAP_SPREAD),
        )
        is_along = editor.ghost.startswith(key) and editor.ghost != key
        self._answered, start = float("inf"), time.perf_counter()
        QTest.keyClicks(editor, key)
        wait(lambda: editor.ghost, gap)
        shown = time.perf_counter() if editor.ghost else float("inf")
        pause(start + gap - time.perf_counter())
        return None if is_along else (shown - start, self._answered - start)

    def _note_answer(self) -> None:
        self._answered = time.perf_counter()
