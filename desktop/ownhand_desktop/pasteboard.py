"""Copies on macOS through NSPasteboard. PySide has no way to name a pasteboard type."""

import ctypes
from functools import cache

from ownhand.text.surrogates import without_surrogates

_CONCEALED, _TEXT = "org.nspasteboard.ConcealedType", "public.utf8-plain-text"
_CURRENT_HOST_ONLY = 1
"""Keeps the copy from Universal Clipboard, which would send it to the user's other devices."""
_UTF8 = 4


def copy_concealed(text: str) -> None:
    board = _send(_class("NSPasteboard"), "generalPasteboard")
    _send(board, "prepareForNewContentsWithOptions:", _CURRENT_HOST_ONLY)
    # The mark comes first, so that no clipboard history sees the text without it.
    for kind, value in ((_CONCEALED, "secret"), (_TEXT, text)):
        strings = _string(value), _string(kind)
        _send(board, "setString:forType:", *strings)
        for string in strings:
            _send(string, "release")


def _string(text: str) -> int:
    data = without_surrogates(text).encode()
    empty = _send(_class("NSString"), "alloc")
    return _send(empty, "initWithBytes:length:encoding:", data, len(data), _UTF8)


def _class(name: str) -> int:
    return _call("objc_getClass", name.encode())


def _send(receiver: int, selector: str, *arguments: int | bytes) -> int:
    return _call("objc_msgSend", receiver, _call("sel_registerName", selector.encode()), *arguments)


def _call(name: str, *arguments: int | bytes) -> int:
    """On Apple silicon `objc_msgSend` must be called by the method's own prototype."""
    prototype = ctypes.CFUNCTYPE(ctypes.c_void_p, *[ctypes.c_void_p] * len(arguments))
    return int(ctypes.cast(getattr(_runtime(), name), prototype)(*arguments) or 0)


@cache
def _runtime() -> ctypes.CDLL:
    """Qt has already loaded AppKit."""
    return ctypes.CDLL("/usr/lib/libobjc.A.dylib")
