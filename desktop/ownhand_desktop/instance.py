"""One window for each data folder. A second start passes its wish on, and leaves.

The wish is a single word on a local socket that only this user can reach, with the desktop's token
for coming to the front. No text crosses it: the running app reads the clipboard itself.
"""

import hashlib
import os
import sys
import time
from pathlib import Path

import filelock
from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from ownhand.errors import OwnhandError
from ownhand.paths import data_folder

SHOW, ANONYMIZE, REWRITE, QUICK, REVIEW = _WISHES = (
    "show",
    "anonymize",
    "rewrite",
    "quick",
    "review",
)
TOKEN_VARIABLE = "XDG_ACTIVATION_TOKEN"
_WAIT_SECONDS = 10
_LONGEST_WISH = 1024


class Instance(QObject):
    wished = Signal(str, str)
    """The wish and the token."""

    def __init__(self) -> None:
        super().__init__()
        # Qt checks that this folder is the user's own, and closed to others.
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.RuntimeLocation)
        home = hashlib.sha256(os.fsencode(data_folder().resolve())).hexdigest()[:16]
        path = Path(folder or data_folder(), f"ownhand-{home}")
        self.address = path.name if sys.platform == "win32" else str(path)
        self._lock = filelock.FileLock(f"{path}.lock", mode=0o600)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._admit)

    def hand_over(self, wish: str, token: str = "") -> bool:
        """True if a running app took the wish. Otherwise this is the running app from now on."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while not self._claim():
            if self._send(f"{wish} {token}".strip()):
                return True
            if time.monotonic() > deadline:
                raise OwnhandError("Ownhand is already running, but does not answer.")
            time.sleep(0.1)
        return False

    def close(self) -> None:
        self._server.close()
        self._lock.release()

    def _claim(self) -> bool:
        """By a lock, since a crash leaves the socket's file behind but never the lock held."""
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            return False
        except OSError:
            return True  # With nowhere to listen, a window is still better than none.
        QLocalServer.removeServer(self.address)
        if not self._server.listen(self.address):
            self._lock.release()
        return True

    def _send(self, line: str) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self.address)
        if not socket.waitForConnected(1000):
            return False
        socket.write(f"{line}\n".encode("ascii", "replace"))
        return socket.waitForReadyRead(1000 * _WAIT_SECONDS)

    def _admit(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.setReadBufferSize(_LONGEST_WISH)
            socket.disconnected.connect(socket.deleteLater)
            socket.readyRead.connect(lambda socket=socket: self._hear(socket))

    def _hear(self, socket: QLocalSocket) -> None:
        if not socket.canReadLine() and socket.bytesAvailable() < _LONGEST_WISH:
            return
        line = bytes(socket.readLine().data()).decode("ascii", "replace")
        wish, _, token = line.strip().partition(" ")
        if wish in _WISHES:
            socket.write(b"ok\n")
            self.wished.emit(wish, token)
        socket.disconnectFromServer()
