"""Finds and answers dialogs, as a user would."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QMessageBox

from ownhand_desktop.dialogs import Percent


def visible(window, kind):
    return [widget for widget in window.findChildren(kind) if widget.isVisible()]


def answer(dialog, *values):
    for field, value in zip(dialog.fields, values, strict=True):
        if isinstance(field, QComboBox):
            field.setCurrentText(value)
        elif isinstance(field, Percent):
            field.slider.setValue(value)
        else:
            (field.setText if isinstance(field, QLineEdit) else field.setPlainText)(value)
    dialog.buttons.accepted.emit()


def agree(window):
    (box,) = visible(window, QMessageBox)
    next(button for button in box.buttons() if button is not box.defaultButton()).click()
