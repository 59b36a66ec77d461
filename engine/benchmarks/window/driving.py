"""A window on a store of its own, and waiting on it."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from ownhand.library import Library
from ownhand_desktop.interpreter import favour_the_window
from ownhand_desktop.window import Window

_LONGEST_WAIT = 300


@contextmanager
def own_store(profiles: Mapping[str, Sequence[str]]) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(OWNHAND_HOME=home, OWNHAND_PASSPHRASE="for a benchmark")
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        with closing(Library()) as library:
            for name, samples in profiles.items():
                library.store.add_samples(name, [(sample, "") for sample in samples])
        yield
        # The offscreen platform frees what is left there after Python has ended, and crashes.
        if QApplication.instance():
            QApplication.clipboard().clear()


@contextmanager
def opened_window() -> Iterator[Window]:
    _application = QApplication.instance() or QApplication([])
    favour_the_window()
    window = Window()
    window.show()
    try:
        wait(lambda: window.page.suggester.voice is not None and window.session.profile is not None)
        settle(window)
        yield window
    finally:
        window.discard_and_close()


def wait(is_over: Callable[[], object], seconds: float = _LONGEST_WAIT) -> None:
    """In a real event loop, which also deletes the widgets that were closed."""
    end, loop, timer = time.perf_counter() + seconds, QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: loop.quit() if is_over() or time.perf_counter() > end else None)
    timer.start()
    loop.exec()
    timer.stop()
    if seconds == _LONGEST_WAIT and time.perf_counter() > end:
        raise TimeoutError


def pause(seconds: float) -> None:
    wait(lambda: False, seconds)


def settle(window: Window) -> None:
    wait(lambda: window.session.workers.are_idle)


def settle_review(window: Window) -> None:
    """Until a run is over and, for a post, the verdict is of the text on the screen."""
    session = window.session

    def is_over() -> bool:
        review = session.reviewing.current()
        is_weighed = review is None or not review.is_for_posting or session.checker.is_fresh
        return not session.runner.is_running and is_weighed

    wait(is_over)
