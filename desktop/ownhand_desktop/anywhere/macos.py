"""Binds keys with RegisterEventHotKey, which needs no permission to watch the keyboard."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from quickmachotkey import constants, mask, quickHotKey

from ownhand_desktop.anywhere.chords import Chords, Listener

_MASKS = {
    "Shift": constants.shiftKey,
    "Ctrl": constants.controlKey,
    "Alt": constants.optionKey,
    "Super": constants.cmdKey,
}


@contextmanager
def bound(chords: Chords, listener: Listener) -> Iterator[None]:
    with ExitStack() as registered:
        for wish, (*modifiers, letter) in chords.items():
            register = quickHotKey(
                virtualKey=getattr(constants, f"kVK_ANSI_{letter}"),
                modifierMask=mask(*(_MASKS[name] for name in modifiers)),
            )
            registered.callback(register(lambda wish=wish: listener.pressed(wish, "")).unregister)
        yield
