"""The menus that belong to no one view: Edit, zoom and About."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMessageBox, QWidget

from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.settings.choices import OPTIONS, Choices
from ownhand_desktop.widgets import action

_ABOUT = (
    "Ownhand {}\n\nIt suggests, rewrites and anonymizes on this computer. Anonymize makes linking "
    "a post to you harder, and does not prevent it.\n\nThe method follows StyleMC, by Khan, Wang, "
    "Hager and Andrews. MIT licence."
)


def editing(editor: Editor) -> list[list[QAction]]:
    undo, redo = (
        action(editor, "Undo", "Ctrl+Z", editor.undo),
        action(editor, "Redo", "", editor.redo),
    )
    redo.setShortcuts(QKeySequence.StandardKey.Redo)
    cut = action(editor, "Cut", "Ctrl+X", editor.cut_selection)
    copy = action(editor, "Copy", "Ctrl+C", editor.copy_selection)
    for own, signal in (
        (undo, editor.undoAvailable),
        (redo, editor.redoAvailable),
        (cut, editor.copyAvailable),
        (copy, editor.copyAvailable),
    ):
        own.setEnabled(False)
        signal.connect(own.setEnabled)
    paste = action(editor, "Paste", "Ctrl+V", editor.paste)
    everything = action(editor, "Select all", "Ctrl+A", editor.selectAll)
    # With the focus elsewhere, these keys must not change the draft unseen.
    for own in (cut, copy, paste, everything):
        own.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    return [[undo, redo], [cut, copy, paste, everything]]


def zooming(choices: Choices) -> list[QAction]:
    sizes = sorted(OPTIONS["zoom"], key=int)

    def zoom(step: int) -> None:
        place = min(max(sizes.index(choices["zoom"]) + step, 0), len(sizes) - 1)
        choices["zoom"] = sizes[place] if step else "100"

    larger = action(choices, "Zoom in", "", lambda: zoom(1))
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    smaller = action(choices, "Zoom out", "Ctrl+-", lambda: zoom(-1))
    return [larger, smaller, action(choices, "Usual size", "Ctrl+0", lambda: zoom(0))]


def about(parent: QWidget) -> None:
    box = QMessageBox(parent, text=_ABOUT.format(version("ownhand")))
    box.setWindowTitle("About Ownhand")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
