"""Binds keys with RegisterHotKey."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import wintypes

from ownhand.errors import OwnhandError
from ownhand_desktop.anywhere.chords import TAKEN, Chords, Listener, native_events

assert sys.platform == "win32"

_MASKS = {"Alt": 0x1, "Ctrl": 0x2, "Shift": 0x4, "Super": 0x8}
_NO_REPEAT, _WM_HOTKEY = 0x4000, 0x0312


@contextmanager
def bound(chords: Chords, listener: Listener) -> Iterator[None]:
    user32, wishes = ctypes.windll.user32, dict(enumerate(chords, 1))

    def see(address: int) -> None:
        message = wintypes.MSG.from_address(address)
        if message.message == _WM_HOTKEY and message.wParam in wishes:
            listener.pressed(wishes[message.wParam], "")

    with ExitStack() as registered, native_events(see):
        for number, (*modifiers, letter) in enumerate(chords.values(), 1):
            mask = _NO_REPEAT | sum(_MASKS[name] for name in modifiers)
            if not user32.RegisterHotKey(None, number, mask, ord(letter)):
                raise OwnhandError(TAKEN)
            registered.callback(user32.UnregisterHotKey, None, number)
        yield
