"""What the systems' ways of binding a key have in common."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from PySide6.QtCore import QAbstractNativeEventFilter, QCoreApplication

Chords: TypeAlias = Mapping[str, tuple[str, ...]]
"""For each wish, some of Shift, Ctrl, Alt and Super, and then a capital letter."""

TAKEN = "Another program has that key, or the same with Shift. Choose another."


@dataclass(frozen=True)
class Listener:
    pressed: Callable[[str, str], object]
    """It gets the wish, and the desktop's token for coming to the front, if there is one."""
    refused: Callable[[str], object]
    """For a system that answers later."""


@contextmanager
def native_events(see: Callable[[int], object]) -> Iterator[None]:
    """`see` gets the address of each event from the system, which Qt then handles as ever."""

    class Filter(QAbstractNativeEventFilter):
        def nativeEventFilter(self, kind: object, message: Any) -> bool:
            see(int(message))
            return False

    application, own = QCoreApplication.instance(), Filter()
    assert application is not None
    application.installNativeEventFilter(own)
    try:
        yield
    finally:
        application.removeNativeEventFilter(own)
