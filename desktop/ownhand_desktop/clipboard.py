"""The one way to the clipboard: plain text, marked so that clipboard histories leave it out."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QApplication, QWidget

_TRIES, _PAUSE_MILLISECONDS = 10, 100
_NO = bytes(4)
_WINDOWS = 'application/x-qt-windows-mime;value="{}"'
_HINTS = {
    "win32": {
        _WINDOWS.format("ExcludeClipboardContentFromMonitorProcessing"): _NO,
        _WINDOWS.format("CanIncludeInClipboardHistory"): _NO,
        _WINDOWS.format("CanUploadToCloudClipboard"): _NO,
    },
    "darwin": {"application/x-nspasteboard-concealed-type": b"secret"},
}.get(sys.platform, {"x-kde-passwordManagerHint": b"secret"})


def plain_data(text: str) -> QMimeData:
    """Qt's own copy would add HTML and ODT."""
    data = QMimeData()
    data.setText(text)
    for kind, value in _HINTS.items():
        data.setData(kind, value)
    return data


def copy_text(text: str) -> None:
    QApplication.clipboard().setMimeData(plain_data(text))


def read_text(window: QWidget, take: Callable[[str], object], tries: int = _TRIES) -> None:
    """Wayland shows the clipboard only to the window in front, so wait a moment to get there."""
    text = QApplication.clipboard().text()
    if text or not tries:
        take(text)
    else:
        QTimer.singleShot(_PAUSE_MILLISECONDS, window, lambda: read_text(window, take, tries - 1))
