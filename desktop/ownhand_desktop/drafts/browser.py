"""A list of drafts, or of one draft's earlier versions, beside the text of the chosen one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QVBoxLayout, QWidget

from ownhand.store.records import Version, opening
from ownhand_desktop.widgets import button, label, row, text_view

_OPENING_CHARACTERS = 120


class Browser(QDialog):
    """Each of `choices` is a button that closes the dialog. The first is also a double click."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        entries: Sequence[Version],
        choices: Mapping[str, Callable[[Version], object]],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(760, 440)
        self._entries = entries
        self.entries, self.preview = QListWidget(), text_view("Text")
        self.entries.setAccessibleName(title)
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entries.setAlternatingRowColors(True)
        self.entries.addItems([_describe(entry) for entry in entries])
        self.entries.currentRowChanged.connect(self._show)
        self.buttons = {
            text: button(text, partial(self._choose, run)) for text, run in choices.items()
        }
        self.entries.itemActivated.connect(lambda: next(iter(self.buttons.values())).click())
        layout = QVBoxLayout(self)
        layout.addWidget(label(advice))
        layout.addLayout(row(self.entries, self.preview), 1)
        buttons = row(*self.buttons.values(), button("Close", self.reject))
        buttons.insertStretch(0)
        layout.addLayout(buttons)
        self.entries.setCurrentRow(0)
        self.open()

    def _show(self, index: int) -> None:
        self.preview.setPlainText(self._entries[index].text if index >= 0 else "")

    def _choose(self, run: Callable[[Version], object]) -> None:
        self.accept()
        run(self._entries[self.entries.currentRow()])


def _describe(entry: Version) -> str:
    words = opening(entry.text, _OPENING_CHARACTERS) or "(empty)"
    return f"{entry.saved_at.astimezone():%d %b %Y, %H:%M}\n{words}"
