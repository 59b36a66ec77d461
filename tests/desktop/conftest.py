from contextlib import closing

import pytest
from windows import visible
from writers import CASUAL

from benchmarks.window.driving import settle_review
from ownhand.library import Library
from ownhand_desktop.window import Window


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    """The offscreen platform frees what is left there after Python has ended, and crashes."""
    yield
    qapp.clipboard().clear()


@pytest.fixture
def wait(qtbot):
    """Waits for a condition. The limit only stops a hang; it is no measure of speed."""
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=90_000)


@pytest.fixture
def shown(wait):
    """Waits for one widget of a kind to show, and returns it."""

    def find(parent, kind):
        wait(lambda: visible(parent, kind))
        (only,) = visible(parent, kind)
        return only

    return find


@pytest.fixture
def open_window(loaded_once, one_salt, qtbot):
    windows = []

    def open_one():
        windows.append(Window())
        windows[-1].toolbar.effort.setCurrentText("Quick")
        windows[-1].show()
        qtbot.waitExposed(windows[-1])
        return windows[-1]

    yield open_one
    for window in windows:
        window.discard_and_close()
        assert all(worker._thread.isFinished() for worker in window.session.workers.all)
        # The app freezes what it has loaded, so the collector never frees a closed window.
        window.session.workers.engine.backend._engine = None
        window.deleteLater()


@pytest.fixture
def stored(one_salt):
    with closing(Library()) as library:
        library.store.add_samples("me", [(sample, "test") for sample in CASUAL])


@pytest.fixture
def window(stored, open_window, wait):
    opened = open_window()
    wait(lambda: opened.session.profiles.samples)
    return opened


@pytest.fixture
def reviewed():
    """Runs an action on a text, and returns the review once the run and its verdict are over."""

    def run(window, action, text=None):
        if text is not None:
            window.page.editor.setPlainText(text)
        action.trigger()
        settle_review(window)
        return window.session.reviewing.review

    return run
