"""The number of words in the draft, and in the selection."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from ownhand.text.sentences import count_words
from ownhand_desktop.editor.editor import Editor

_PAUSE_MILLISECONDS = 250


class WordCount(QLabel):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._count)
        for signal in (editor.textChanged, editor.selectionChanged):
            signal.connect(self._pause.start)
        self._count()

    def _count(self) -> None:
        words = count_words(self._editor.text())
        selected = count_words(self._editor.textCursor().selectedText())
        share = f"{selected:,} of " if selected else ""
        self.setText(f"{share}{words:,} {'word' if words == 1 else 'words'}")
