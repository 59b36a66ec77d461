"""Dialogs that stay open until what was typed in them has been stored."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from ownhand.errors import OwnhandError
from ownhand_desktop.widgets import exact_text, label


class EntryDialog(QDialog):
    """`submit` gets the dialog, and later calls its `accept` or its `refuse`."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        prompt: str,
        fields: list[QLineEdit] | list[QPlainTextEdit],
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
        return [
            f.text() if isinstance(f, QLineEdit) else exact_text(f.document()) for f in self.fields
        ]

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


def line(name: str, *, is_secret: bool = False) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    if is_secret:
        field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


def box(name: str) -> QPlainTextEdit:
    field = QPlainTextEdit(tabChangesFocus=True)
    field.setAccessibleName(name)
    return field
