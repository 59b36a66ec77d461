"""The window's menus and its toolbar."""

from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import QMessageBox

from ownhand_desktop.settings.choices import OPTIONS
from ownhand_desktop.settings.dialog import SettingsDialog
from ownhand_desktop.widgets import action, fill_menu
from ownhand_resources import ROOT

if TYPE_CHECKING:
    from ownhand_desktop.window import Window

_ABOUT = (
    "Ownhand {}\n\nIt suggests, rewrites and anonymizes on this computer. Anonymize makes linking "
    "a post to you harder, and does not prevent it.\n\nThe method follows StyleMC, by Khan, Wang, "
    "Hager and Andrews. MIT licence."
)


def add_menus(window: "Window") -> None:
    revising, drafts = window.revising, window.drafts
    settings = action(
        window, "Settings…", "Ctrl+,", lambda: SettingsDialog(window, window.choices, window.models)
    )
    models = action(window, "Models…", "Ctrl+M", window.models.show)
    menus = {
        "&Draft": [*drafts.menu_groups, [action(window, "Quit", "Ctrl+Q", window.close)]],
        "&Edit": [*_editing(window), window.find_bar.menu_actions],
        "&View": [_zooming(window), [window.profiles_action]],
        "&Text": [
            revising.menu_actions,
            window.commands.menu_actions,
            [*revising.options.menu_actions, window.risk.terms_action],
            [window.privatizing.action],
        ],
        "St&yle": [[window.insight.action], window.comparing.menu_actions],
        "&Profile": window.profiles.menu_groups,
        "&Settings": [[settings, models, window.recovery.action]],
        "&Help": [[window.welcome.action, action(window, "About", "", lambda: _about(window))]],
    }
    for title, groups in menus.items():
        fill_menu(window.menuBar().addMenu(title), groups)


def add_toolbar(window: "Window") -> None:
    revising, private = window.revising, window.drafts.private_action
    icons = {
        "rewrite": revising.rewrite_action,
        "rephrase": revising.rephrase_action,
        "anonymize": revising.anonymize_action,
        "copy": window.copy_action,
        "private": private,
        "insight": window.insight.action,
    }
    for name, own in icons.items():
        own.setIcon(QIcon(str(ROOT / "icons" / f"{name}.svg")))
        own.setIconVisibleInMenu(False)
    toolbar = window.addToolBar("Actions")
    toolbar.setMovable(False)
    toolbar.toggleViewAction().setVisible(False)
    toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    toolbar.setStyleSheet("QToolBar { icon-size: 18px; } QToolButton { padding: 5px; }")
    revising.fill(toolbar)
    toolbar.addSeparator()
    toolbar.addActions([window.copy_action, private, window.insight.action])


def _editing(window: "Window") -> list[list[QAction]]:
    editor = window.editor
    redo = action(window, "Redo", "", editor.redo)
    redo.setShortcuts(QKeySequence.StandardKey.Redo)
    cut, copy = (
        action(window, "Cut", "Ctrl+X", editor.cut),
        action(window, "Copy", "Ctrl+C", editor.copy),
    )
    for own, signal in (
        (window.undo_action, editor.undoAvailable),
        (redo, editor.redoAvailable),
        (cut, editor.copyAvailable),
        (copy, editor.copyAvailable),
    ):
        own.setEnabled(False)
        signal.connect(own.setEnabled)
    paste = action(window, "Paste", "Ctrl+V", editor.paste)
    everything = action(window, "Select all", "Ctrl+A", editor.selectAll)
    # With the focus elsewhere, these keys must not change the draft unseen.
    for own in (cut, copy, paste, everything):
        own.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    return [[window.undo_action, redo], [cut, copy, paste, everything, window.copy_action]]


def _zooming(window: "Window") -> list[QAction]:
    sizes = sorted(OPTIONS["zoom"], key=int)

    def zoom(step: int) -> None:
        place = min(max(sizes.index(window.choices["zoom"]) + step, 0), len(sizes) - 1)
        window.choices["zoom"] = sizes[place] if step else "100"

    larger = action(window, "Zoom in", "", lambda: zoom(1))
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    smaller = action(window, "Zoom out", "Ctrl+-", lambda: zoom(-1))
    return [larger, smaller, action(window, "Usual size", "Ctrl+0", lambda: zoom(0))]


def _about(window: "Window") -> None:
    box = QMessageBox(window, text=_ABOUT.format(version("ownhand")))
    box.setWindowTitle("About Ownhand")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
