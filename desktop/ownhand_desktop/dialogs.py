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
    QVBoxLayout,
    QWidget,
)

from ownhand.errors import OwnhandError
from ownhand_desktop.widgets import exact_text, label

Field = QLineEdit | QPlainTextEdit | QComboBox
DIFFER = "The two passphrases differ."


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
        self.fields, self.problem = fields, label(is_heading=True)
        self._submit = submit
        choices = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        self.buttons.accepted.connect(self._send)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (label(prompt), *fields, self.problem, self.buttons):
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
    if isinstance(field, QComboBox):
        return field.currentText()
    return field.text() if isinstance(field, QLineEdit) else exact_text(field.document())
