"""A draft's earlier versions, beside the text of the chosen one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from ownhand.store.records import Version, opening
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.widgets import button, label, row, text_view


class Versions(QDialog):
    def __init__(
        self, parent: QWidget, versions: Sequence[Version], restore: Callable[[Version], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Earlier versions")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(760, 440)
        self.rows, self.preview = Rows[Version]("Earlier versions", _describe), text_view("Text")
        self.rows.setFixedWidth(260)
        self.rows.show_items(versions)
        self.rows.selectionModel().currentChanged.connect(
            lambda index: self.preview.setPlainText(versions[index.row()].text)
        )
        self.restore_button = button("Restore", self.accept, "primary")
        self.rows.doubleClicked.connect(self.accept)
        self.accepted.connect(lambda: restore(versions[self.rows.currentIndex().row()]))
        advice = label("Restoring a version is one step of Undo.", look="muted")
        buttons = row(advice, self.restore_button, button("Close", self.reject))
        buttons.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(row(self.rows, self.preview), 1)
        layout.addLayout(buttons)
        self.rows.choose(0)
        self.open()


def _describe(version: Version) -> Row:
    return Row(f"{version.saved_at.astimezone():%d %b %Y, %H:%M}", opening(version.text))
