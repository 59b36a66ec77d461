"""Each choice takes effect at once."""

import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QVBoxLayout, QWidget

from ownhand_desktop.anywhere.keys import GlobalKeys
from ownhand_desktop.dialogs import choice, line
from ownhand_desktop.settings.choices import OPTIONS, Choices
from ownhand_desktop.settings.own_server import ServerPage
from ownhand_desktop.widgets import button, label, row, tabs
from ownhand_desktop.worker import Worker

_SHOWN = {
    "suggestions": "Suggestions",
    "spelling": "Spelling and grammar",
    "device": "Run the models on",
    "theme": "Theme",
}
_ANYWHERE = {"key": "Key", "tray": "Closing the window"}
_USE = (
    "Select or copy a text anywhere, and press the key. A small window anonymizes it, and Enter "
    "copies the result. The same key with Shift opens the full review."
)
_COMMAND = "Or bind this command to a key in your desktop's keyboard settings:"


class SettingsDialog(QDialog):
    def __init__(
        self, parent: QWidget, choices: Choices, models: QDialog, keys: GlobalKeys, worker: Worker
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self.setMinimumWidth(560)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices, self._models, self._keys = choices, models, keys
        titles = _SHOWN | _ANYWHERE
        self.fields = {name: self._field(name, title) for name, title in titles.items()}
        self.problem, self.command = label(look="danger"), line("Command", _command())
        self.command.setReadOnly(True)
        self.command.setCursorPosition(0)
        self.pages, self.server = tabs("Settings"), ServerPage(choices, worker)
        self.pages.setUsesScrollButtons(False)
        general, anywhere = self._page("General"), self._page("From any application")
        self.pages.addTab(self.server, "Your own model")
        for name, title in _SHOWN.items():
            general.addRow(title, self.fields[name])
        anywhere.addRow(label(_USE, look="muted"))
        anywhere.addRow(titles["key"], self.fields["key"])
        for part in (self.problem, label(_COMMAND, look="muted"), self.command):
            anywhere.addRow("", part)
        anywhere.addRow(titles["tray"], self.fields["tray"])
        keys.changed.connect(self._show_problem)
        self.finished.connect(self.server.stop)
        buttons = row(button("Models…", self._show_models), button("Close", self.accept))
        buttons.insertStretch(1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.pages)
        layout.addSpacing(10)
        layout.addLayout(buttons)
        self._show_problem()
        self.open()

    def _page(self, title: str) -> QFormLayout:
        self.pages.addTab(page := QWidget(), title)
        return QFormLayout(page)

    def _show_problem(self) -> None:
        self.problem.setText(self._keys.problem)
        self.problem.setVisible(bool(self._keys.problem))
        self.adjustSize()

    def _field(self, name: str, title: str) -> QComboBox:
        def take(index: int) -> None:
            self._choices[name] = values[index]

        values, field = list(OPTIONS[name]), choice(title, list(OPTIONS[name].values()))
        field.setCurrentIndex(values.index(self._choices[name]))
        field.currentIndexChanged.connect(take)
        return field

    def _show_models(self) -> None:
        self.accept()
        self._models.show()


def _command() -> str:
    """With its whole path, since the desktop's PATH may lack it."""
    module = [] if getattr(sys, "frozen", False) else ["-m", "ownhand_desktop"]
    return subprocess.list2cmdline([sys.executable, *module, "--quick"])
