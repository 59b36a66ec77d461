"""Finds and answers dialogs and messages, as a user would."""

from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QMessageBox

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


def agree(window, text=""):
    (box,) = visible(window, QMessageBox)
    answers = (button for button in box.buttons() if button is not box.defaultButton())
    next(button for button in answers if text in button.text()).click()


def message(window):
    """The one that is on the screen."""
    return window.message_bar.text.text() if window.message_bar.isVisible() else ""


def select(editor, start, end):
    editor.setTextCursor(editor.cursor_over(start, end))


def copied():
    return QApplication.clipboard().text()
