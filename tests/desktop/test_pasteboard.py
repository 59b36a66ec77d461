"""The copy on macOS, against a stand-in for the Objective-C runtime that is called as C is."""

import ctypes

import pytest
from PySide6.QtWidgets import QApplication

from ownhand_desktop import clipboard, pasteboard

POINTER = ctypes.c_void_p
TEXT = "It’s 😀\0 mine"


class Runtime:
    def __init__(self):
        self.objects, self.calls = [None], []
        self.objc_getClass = self.sel_registerName = ctypes.CFUNCTYPE(POINTER, ctypes.c_char_p)(
            lambda name: self._keep(name.decode())
        )
        self.objc_msgSend = ctypes.CFUNCTYPE(*[POINTER] * 6)(self._send)

    def _keep(self, value):
        self.objects.append(value)
        return len(self.objects) - 1

    def _send(self, receiver, selector, first, second, _):
        match self.objects[selector]:
            case "initWithBytes:length:encoding:":
                return self._keep(ctypes.string_at(first, second).decode())
            case "prepareForNewContentsWithOptions:":
                self.calls.append(("cleared", first))
            case "setString:forType:":
                self.calls.append((self.objects[second], self.objects[first]))
        return receiver


@pytest.mark.parametrize(
    "copy",
    [
        clipboard.copy_text,
        lambda it: QApplication.clipboard().setMimeData(clipboard.plain_data(it)),
    ],
    ids=["a button", "a text box"],
)
def test_the_real_mark_comes_before_the_text(qapp, monkeypatch, copy):
    runtime = Runtime()
    monkeypatch.setattr(pasteboard, "_runtime", lambda: runtime)
    monkeypatch.setattr(clipboard, "_HINTS", {clipboard._TO_CONCEAL: b"secret"})
    copy(TEXT)
    QApplication.clipboard().clear()
    assert runtime.calls == [
        ("cleared", 1),
        ("org.nspasteboard.ConcealedType", "secret"),
        ("public.utf8-plain-text", TEXT),
    ]
