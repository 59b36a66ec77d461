"""Each choice takes effect at once."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QVBoxLayout, QWidget

from ownhand_desktop.dialogs import choice
from ownhand_desktop.settings.choices import OPTIONS, Choices
from ownhand_desktop.widgets import button, row

_SHOWN = {
    "suggestions": "Suggestions",
    "spelling": "Spelling",
    "device": "Run the models on",
    "theme": "Theme",
}


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, choices: Choices, models: QDialog) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices, self._models = choices, models
        self.fields = {name: self._field(name, title) for name, title in _SHOWN.items()}
        form = QFormLayout()
        for name, field in self.fields.items():
            form.addRow(_SHOWN[name], field)
        buttons = row(button("Models…", self._show_models), button("Close", self.accept))
        buttons.insertStretch(1)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addSpacing(10)
        layout.addLayout(buttons)
        self.open()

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
