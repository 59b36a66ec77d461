"""Dialogs that stay open until what was typed in them has been stored."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from ownhand.errors import OwnhandError
from ownhand_desktop.widgets import exact_text, label, row, set_look

DIFFER = "The two passphrases differ."


class Percent(QWidget):
    """A slider that says its name and value."""

    def __init__(self, name: str, share: float) -> None:
        super().__init__()
        self.slider, caption = QSlider(Qt.Orientation.Horizontal), label(f"{name}: 0%")
        self.slider.setAccessibleName(name)
        self.slider.setRange(0, 100)
        self.slider.setSingleStep(5)
        self.slider.valueChanged.connect(lambda value: caption.setText(f"{name}: {value}%"))
        self.slider.setValue(round(100 * share))
        caption.setFixedWidth(caption.fontMetrics().horizontalAdvance(f"{name}: 100%  "))
        self.setLayout(layout := row(caption, self.slider))
        layout.setContentsMargins(0, 0, 0, 0)


Field = QLineEdit | QPlainTextEdit | QComboBox | Percent


class EntryDialog(QDialog):
    """`submit` gets the dialog, and later calls its `accept` or its `refuse`."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        prompt: str,
        fields: Sequence[Field],
        submit: Callable[["EntryDialog"], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(440)
        self.fields, self.problem = fields, label(look="danger")
        self._submit = submit
        choices = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        set_look(self.buttons.button(choices.Ok), "primary")
        self.buttons.accepted.connect(self._send)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(label(prompt))
        for field in fields:
            # A box has no placeholder to tell it from its neighbour.
            if len(fields) > 1 and isinstance(field, QPlainTextEdit):
                layout.addWidget(label(field.accessibleName(), is_heading=True))
            layout.addWidget(field)
        for widget in (self.problem, self.buttons):
            layout.addWidget(widget)
        self.problem.hide()
        self.open()

    def values(self) -> list[str]:
        return [_value(field) for field in self.fields]

    def refuse(self, problem: OwnhandError | str) -> None:
        self.problem.setText(str(problem))
        self.problem.show()
        self.buttons.setEnabled(True)

    def reject(self) -> None:
        # While an answer is on its way, it needs this dialog to arrive in.
        if self.buttons.isEnabled():
            super().reject()

    def _send(self) -> None:
        self.buttons.setEnabled(False)
        self._submit(self)


def line(name: str, text: str = "", *, is_secret: bool = False) -> QLineEdit:
    field = QLineEdit(text, placeholderText=name)
    field.setAccessibleName(name)
    field.selectAll()
    if is_secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


def box(name: str, text: str = "") -> QPlainTextEdit:
    field = QPlainTextEdit(text, tabChangesFocus=True)
    field.setAccessibleName(name)
    return field


def choice(name: str, options: Sequence[str]) -> QComboBox:
    field = QComboBox()
    field.setAccessibleName(name)
    field.addItems(options)
    return field


def new_passphrase() -> list[QLineEdit]:
    return [line("Passphrase", is_secret=True), line("The same again", is_secret=True)]


def file_dialog(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]
) -> QFileDialog:
    """Still to be opened."""
    dialog = QFileDialog(parent, title, filter=kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
    return dialog


def _value(field: Field) -> str:
    if isinstance(field, Percent):
        return str(field.slider.value())
    if isinstance(field, QComboBox):
        return field.currentText()
    return field.text() if isinstance(field, QLineEdit) else exact_text(field.document())
