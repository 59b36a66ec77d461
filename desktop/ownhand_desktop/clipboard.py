"""The one way to the clipboard: plain text, marked so that clipboard histories leave it out."""

import sys
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QApplication, QWidget

from ownhand_desktop import pasteboard

_TRIES, _PAUSE_MILLISECONDS = 10, 100
_NO = bytes(4)
_WINDOWS = 'application/x-qt-windows-mime;value="{}"'
# Qt would publish any type of its own under another name, so this only marks what to conceal.
_TO_CONCEAL = "application/x-ownhand-conceal"
_HINTS = {
    "win32": {
        _WINDOWS.format("ExcludeClipboardContentFromMonitorProcessing"): _NO,
        _WINDOWS.format("CanIncludeInClipboardHistory"): _NO,
        _WINDOWS.format("CanUploadToCloudClipboard"): _NO,
    },
    "darwin": {_TO_CONCEAL: b"secret"},
}.get(sys.platform, {"x-kde-passwordManagerHint": b"secret"})


def plain_data(text: str) -> QMimeData:
    """Qt's own copy would add HTML and ODT."""
    if _TO_CONCEAL in _HINTS:
        _watch(QApplication.clipboard())
    data = QMimeData()
    data.setText(text)
    for kind, value in _HINTS.items():
        data.setData(kind, value)
    return data


def copy_text(text: str) -> None:
    if _TO_CONCEAL in _HINTS:
        pasteboard.copy_concealed(text)
    else:
        QApplication.clipboard().setMimeData(plain_data(text))


@cache
def _watch(clipboard: QClipboard) -> None:
    """A text box copies through Qt. On macOS its copy is at once made again, with the mark."""

    def conceal() -> None:
        if (data := clipboard.mimeData()) and data.hasFormat(_TO_CONCEAL):
            pasteboard.copy_concealed(data.text())

    clipboard.dataChanged.connect(conceal)


def read_text(
    window: QWidget,
    take: Callable[[str], object],
    tries: int = _TRIES,
    *,
    prefers_selection: bool = False,
) -> None:
    """Wayland shows the clipboard only to the window in front, so wait a moment to get there.

    Only X11 and Wayland tell what is selected in another application.
    """
    clipboard = QApplication.clipboard()
    selected = clipboard.text(QClipboard.Mode.Selection) if prefers_selection else ""
    text = selected if selected.strip() else clipboard.text()
    if text or not tries:
        take(text)
    else:
        again = partial(read_text, window, take, tries - 1, prefers_selection=prefers_selection)
        QTimer.singleShot(_PAUSE_MILLISECONDS, window, again)
