"""Grabs keys on Qt's own connection. Qt so learns their time, without which a window manager
would leave the focus, and the Enter that follows, with the other application."""

import ctypes
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import xcffib
from PySide6.QtGui import QGuiApplication
from xcffib.xproto import BadAccess, GrabMode, ModMask

from ownhand.errors import OwnhandError
from ownhand_desktop.anywhere.chords import TAKEN, Chords, Listener, native_events

_MASKS = {"Shift": ModMask.Shift, "Ctrl": ModMask.Control, "Alt": ModMask._1, "Super": ModMask._4}
# A grab is for exact modifiers, among which X counts Caps Lock and Num Lock.
_LOCKS = (0, ModMask.Lock, ModMask._2, ModMask.Lock | ModMask._2)
_KEY_PRESS = 2
_EVENT = struct.Struct("=BB26xH")
"""Its type, its keycode and its modifiers."""


@contextmanager
def bound(chords: Chords, listener: Listener) -> Iterator[None]:
    application: Any = QGuiApplication.instance()
    connection = xcffib.wrap(application.nativeInterface().connection())
    core, setup = connection.core, connection.get_setup()
    root, first = setup.roots[0].root, setup.min_keycode
    layout = core.GetKeyboardMapping(first, setup.max_keycode - first + 1).reply()
    keysyms, wishes = list(layout.keysyms), dict[tuple[int, int], str]()

    def see(address: int) -> None:
        kind, code, state = _EVENT.unpack(ctypes.string_at(address, _EVENT.size))
        if kind == _KEY_PRESS and (wish := wishes.get((code, state & sum(_MASKS.values())))):
            listener.pressed(wish, "")

    with ExitStack() as grabs, native_events(see):
        grabs.callback(connection.flush)
        for wish, (*modifiers, letter) in chords.items():
            if (keysym := ord(letter.lower())) not in keysyms:
                raise OwnhandError(f"This keyboard layout has no {letter}.")
            code = first + keysyms.index(keysym) // layout.keysyms_per_keycode
            mask = sum(_MASKS[name] for name in modifiers)
            wishes[code, mask] = wish
            for lock in _LOCKS:
                modes = GrabMode.Async, GrabMode.Async
                try:
                    core.GrabKey(False, root, mask | lock, code, *modes, is_checked=True).check()
                except BadAccess:
                    raise OwnhandError(TAKEN) from None
                grabs.callback(core.UngrabKey, code, root, mask | lock)
        yield
