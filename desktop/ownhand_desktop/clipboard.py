"""The one way to the clipboard: plain text, marked so that clipboard histories leave it out."""

import sys

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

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
