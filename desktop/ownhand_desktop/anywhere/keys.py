"""The global keys. Each system is asked for just these keys, so Ownhand sees no other typing."""

import os
import sys
from contextlib import AbstractContextManager, ExitStack

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from ownhand.errors import OwnhandError
from ownhand_desktop.anywhere.chords import Chords, Listener
from ownhand_desktop.instance import QUICK, REVIEW
from ownhand_desktop.settings.choices import Choices


class GlobalKeys(QObject):
    wished = Signal(str, str)
    """The wish, and the desktop's token for coming to the front."""
    changed = Signal()
    """`problem` is another."""
    _pressed = Signal(str, str)

    def __init__(self, choices: Choices) -> None:
        super().__init__(choices)
        self.problem = ""
        """Why the chosen key does not work."""
        self._choices, self._bound = choices, ExitStack()
        # No window may be opened from inside the system's own event.
        self._pressed.connect(self.wished, Qt.ConnectionType.QueuedConnection)
        choices.changed.connect(self.obey)

    def obey(self, name: str = "key") -> None:
        if name != "key":
            return
        self.release()
        self._report("")
        if (key := self._choices["key"]) != "off":
            chord = tuple(key.split("+"))
            chords = {QUICK: chord, REVIEW: ("Shift", *chord)}
            try:
                self._bound.enter_context(
                    _bound(chords, Listener(self._pressed.emit, self._report))
                )
            except OwnhandError as error:
                self._report(str(error))

    def release(self) -> None:
        self._bound.close()

    def _report(self, problem: str) -> None:
        self.problem = problem
        self.changed.emit()


def _bound(chords: Chords, listener: Listener) -> AbstractContextManager[None]:
    if sys.platform == "win32":
        from ownhand_desktop.anywhere.windows import bound
    elif sys.platform == "darwin":
        from ownhand_desktop.anywhere.macos import bound
    # Through XWayland a key would work only while another X11 program is in front.
    elif QGuiApplication.platformName() == "xcb" and "WAYLAND_DISPLAY" not in os.environ:
        from ownhand_desktop.anywhere.x11 import bound
    else:
        from ownhand_desktop.anywhere.portal import bound
    return bound(chords, listener)
