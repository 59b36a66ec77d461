"""Choices that hold no writing, and so need no key. They are read before the store opens."""

from contextlib import suppress

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from ownhand.errors import InputError
from ownhand.models.server import Server
from ownhand.paths import data_folder
from ownhand.revise.settings import DEFAULT_EFFORT, DEFAULT_STRENGTH, EFFORTS

STRENGTH_STEPS = 10
_STRENGTHS = (DEFAULT_STRENGTH, *(step / STRENGTH_STEPS for step in range(1, STRENGTH_STEPS + 1)))
_KEYS = [f"{first}+Alt+{letter}" for first in ("Ctrl", "Super") for letter in "AOY"]

OPTIONS = {
    "theme": {"system": "Follow the system", "light": "Light", "dark": "Dark"},
    "device": {"auto": "An NVIDIA GPU if there is one", "cpu": "Always the CPU"},
    "suggestions": {
        "all": "From the language model and my phrases",
        "phrases": "From my phrases only",
        "off": "Off",
    },
    "spelling": {"on": "Underline mistakes", "off": "Off"},
    "zoom": {str(size): f"{size}%" for size in (100, 70, 80, 90, 115, 130, 150, 175, 200, 250)},
    "key": {"off": "No key"} | {key: key for key in _KEYS},
    "tray": {"off": "Quits Ownhand", "on": "Leaves Ownhand ready, in the tray"},
    "effort": dict.fromkeys((DEFAULT_EFFORT, *EFFORTS), ""),
    "strength": dict.fromkeys(map(str, _STRENGTHS), ""),
    "welcome": {"due": "", "seen": ""},
}
"""The values of each choice, the default first, and how each is shown."""


class Choices(QObject):
    changed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._file = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat, self)

    def __getitem__(self, name: str) -> str:
        stored = str(self._file.value(name))
        return stored if stored in OPTIONS[name] else next(iter(OPTIONS[name]))

    def __setitem__(self, name: str, value: str) -> None:
        if value != self[name]:
            self._write(name, value)
            self.changed.emit(name)

    @property
    def server(self) -> Server | None:
        stored = self._file.value("server")
        with suppress(InputError):
            if isinstance(stored, list) and len(stored) == 2:
                return Server(str(stored[0]), str(stored[1]))
        return None

    @server.setter
    def server(self, server: Server | None) -> None:
        if server != self.server:
            self._write("server", [server.address, server.model] if server else "")
            self.changed.emit("server")

    def layout_of(self, part: str) -> QByteArray:
        stored = self._file.value(f"layout/{part}")
        return stored if isinstance(stored, QByteArray) else QByteArray()

    def keep_layout(self, part: str, state: QByteArray) -> None:
        self._write(f"layout/{part}", state)

    def _write(self, key: str, value: object) -> None:
        # Qt would make the store's folder readable by others.
        with suppress(OSError):
            data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._file.setValue(key, value)
        self._file.sync()
