"""Underlines the words in sight that neither the dictionary nor the writer knows."""

from dataclasses import dataclass
from functools import partial

import regex
from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtWidgets import QMenu

from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend
from ownhand_desktop.editor.dictionary import is_spelled
from ownhand_desktop.editor.editor import Editor, Line, look
from ownhand_desktop.editor.markdown import IN_CODE
from ownhand_desktop.editor.offsets import all_to_qt
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.requests import Request
from ownhand_desktop.widgets import action
from ownhand_desktop.worker import Worker

_PAUSE_MILLISECONDS = 300
_OFFERED = 5
# The first two alternatives pass over code, addresses, handles and file names.
_WORD = regex.compile(
    r"""`[^`\u2029]{1,500}` | (?<!\S)\S*?(?:[@/\\\d]|\w[._]\w)\S*
    | (?P<word>\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}++)*+)""",
    regex.VERBOSE,
)
_CHECKED = regex.compile(r"[A-Za-z][a-z'’]{1,29}")


@dataclass(frozen=True)
class _LoadDictionary(Request[None]):
    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        from ownhand.text import lexicon

        lexicon.entry("")


class Spelling(QObject):
    def __init__(self, editor: Editor, suggester: Suggester, worker: Worker) -> None:
        super().__init__(editor)
        self._editor, self._suggester, self._worker = editor, suggester, worker
        self._is_on = False
        self._ticket: int | None = None
        self._ignored: set[str] = set()
        self.unknown: list[QTextCursor] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.check)
        for signal in (
            editor.textChanged,
            editor.cursorPositionChanged,
            editor.resized,
            editor.verticalScrollBar().valueChanged,
            suggester.learned,
        ):
            signal.connect(self._check_soon)
        editor.menu_opening.connect(self._offer)

    def turn(self, *, is_on: bool) -> None:
        def begin(_: None) -> None:
            self._is_on = True
            self._check_soon()

        if self._ticket is not None:
            self._worker.cancel(self._ticket)
        self._is_on = False
        self._ticket = self._worker.submit(_LoadDictionary(), begin) if is_on else None
        self.check()

    def reset(self) -> None:
        """Forget the last draft. Called when another is opened."""
        self._ignored.clear()
        self.unknown = []

    def check(self) -> None:
        self.unknown = self._find() if self._is_on else []
        wavy = look(None, "danger", Line.WaveUnderline)
        self._editor.mark("spelling", [(word, wavy) for word in self.unknown])

    def _check_soon(self) -> None:
        self._pause.start()

    def _find(self) -> list[QTextCursor]:
        editor = self._editor
        sight = editor.cursorForPosition(QPoint())
        sight.movePosition(QTextCursor.MoveOperation.StartOfLine)
        last = editor.cursorForPosition(editor.viewport().rect().bottomRight())
        sight.setPosition(last.position(), QTextCursor.MoveMode.KeepAnchor)
        text, offset, caret = sight.selectedText(), sight.selectionStart(), editor.textCursor()
        words = [m for m in _WORD.finditer(text) if m["word"] and not self._is_known(m["word"])]
        places = [offset + at for at in all_to_qt(text, [at for m in words for at in m.span()])]
        found = (editor.cursor_over(*ends) for ends in zip(places[::2], places[1::2], strict=True))
        return [
            word
            for word in found
            # The word at the caret may be unfinished.
            if word.position() != caret.position() and word.block().userState() != IN_CODE
        ]

    def _is_known(self, word: str) -> bool:
        if not _CHECKED.fullmatch(word) or word.lower() in self._ignored:
            return True
        voice, stem = self._suggester.voice, regex.sub(r"['’]s$", "", word)
        return is_spelled(stem) or bool(voice and voice.phrases.knows(word))

    def _offer(self, menu: QMenu, place: int) -> None:
        from ownhand.text import lexicon

        near = (w for w in self.unknown if w.selectionStart() <= place <= w.selectionEnd())
        if (cursor := next(near, None)) is None:
            return
        word = cursor.selectedText()
        others = lexicon.corrections(lexicon.plain(word))[:_OFFERED]
        offers: list[QAction] = [
            action(menu, other, "", partial(cursor.insertText, other))
            for other in (map(str.capitalize, others) if word[:1].isupper() else others)
        ]
        offers.append(action(menu, "Ignore in this draft", "", partial(self._ignore, word)))
        menu.insertActions(menu.insertSeparator(menu.actions()[0]), offers)

    def _ignore(self, word: str) -> None:
        self._ignored.add(word.lower())
        self.check()
