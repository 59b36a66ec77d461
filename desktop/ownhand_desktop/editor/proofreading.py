"""Underlines the mistakes in sight, in pauses of typing, and offers corrections on a card."""

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from ownhand.text.edits import Span
from ownhand_desktop.editor.card import MarkCard
from ownhand_desktop.editor.editor import Editor, Line, look
from ownhand_desktop.editor.markdown import IN_CODE
from ownhand_desktop.editor.offsets import all_to_qt, from_qt
from ownhand_desktop.editor.proofreader import Mistake, Proofread, Proofreader
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import as_lines, button

_PAUSE_MILLISECONDS = 400
_CONTEXT = 500
"""How much of a paragraph is read beyond the screen, so that no sentence in sight is cut."""

Marked = tuple[QTextCursor, Mistake]
"""The cursor moves with the words as the text changes."""


class Proofreading(QObject):
    def __init__(self, session: Session, editor: Editor, suggester: Suggester) -> None:
        super().__init__(editor)
        self._session, self._editor, self._suggester = session, editor, suggester
        self._worker, self._proofreader = session.workers.reader, Proofreader()
        self._ignored: set[tuple[str, str]] = set()
        self.marks: list[Marked] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._check)
        for signal in (
            editor.textChanged,
            editor.cursorPositionChanged,
            editor.resized,
            editor.verticalScrollBar().valueChanged,
            suggester.learned,
        ):
            signal.connect(self._check_soon)
        session.reviewing.changed.connect(self._follow)
        session.choices.changed.connect(self._follow)
        session.draft_opened.connect(self._begin_draft)

    @property
    def is_on(self) -> bool:
        """Never in a review, where a squiggle would look like risk."""
        return self._session.choices["spelling"] == "on" and self._session.reviewing.review is None

    def ignore(self, mistake: Mistake) -> None:
        self._ignored.add(mistake.habit)
        self._show(self.marks)

    def _begin_draft(self) -> None:
        self._ignored.clear()
        self._show([])

    def _follow(self) -> None:
        self._show(self.marks if self.is_on else [])
        self._check_soon()

    def _check_soon(self) -> None:
        """An answer that is on its way would be for another text."""
        self._worker.cancel_lane(Proofread.lane)
        self._pause.start()

    def _check(self) -> None:
        editor, voice = self._editor, self._suggester.voice
        if voice is None or not self.is_on:
            return
        first, last = map(editor.cursorForPosition, (QPoint(), editor.rect().bottomRight()))
        first.movePosition(QTextCursor.MoveOperation.StartOfLine)
        top, bottom = first.position(), last.position()
        last.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        start = max(first.block().position(), top - _CONTEXT)
        read = editor.cursor_over(start, min(last.position(), bottom + _CONTEXT))
        fence = "```\n" * (first.block().previous().userState() == IN_CODE)
        text, offset = fence + as_lines(read.selectedText()), start - len(fence)

        def take(mistakes: list[Mistake]) -> None:
            ends = [at for mistake in mistakes for at in (mistake.span.start, mistake.span.end)]
            places, caret = [offset + at for at in all_to_qt(text, ends)], editor.textCursor()
            marks = zip(map(editor.cursor_over, places[::2], places[1::2]), mistakes, strict=True)
            # The word at the end of what is being typed may be unfinished.
            unfinished = caret.position() if caret.atBlockEnd() else None
            self._show(
                [
                    m
                    for m in marks
                    if top < m[0].position() <= bottom and m[0].position() != unfinished
                ]
            )

        self._worker.submit(Proofread(self._proofreader, text, voice), take)

    def _show(self, marks: list[Marked]) -> None:
        self.marks = [(at, mistake) for at, mistake in marks if mistake.habit not in self._ignored]
        looks = [look(None, ink, Line.WaveUnderline) for ink in ("accent", "danger")]
        self._editor.mark("spelling", [(at, looks[m.is_spelling]) for at, m in self.marks])


class MistakeCard(MarkCard):
    def __init__(
        self, session: Session, proofreading: Proofreading, editor: Editor, parent: QWidget
    ) -> None:
        super().__init__(editor, parent)
        self._proofreading, self._messages = proofreading, session.messages
        self._marked: Marked | None = None
        self.ignore_button = button("Stop marking this", self._ignore)
        self.ignore_button.setToolTip("Until you open another draft")
        self._add_buttons(self.ignore_button)
        self.wordings.picked.connect(lambda wording: self._correct(wording[0]))
        editor.clicked.connect(lambda: self._show(self._at_cursor()))
        for signal in (editor.textChanged, session.reviewing.changed):
            signal.connect(self.close_card)

    def open_at_cursor(self) -> None:
        self._show(self._at_cursor())
        self._take_focus()

    def open_next(self, step: int) -> None:
        """That of the next mark on the screen, or with -1 the one before."""
        if not (marks := self._marks()):
            self._messages.announce("No mistake is marked on this screen.")
            return
        caret = self._editor.textCursor().position()
        passed = sum(at.selectionStart() < caret + bool(self._marked) * step for at, _ in marks)
        marked = marks[(passed - (step < 0)) % len(marks)]
        start = marked[0].selectionStart()
        self._editor.setTextCursor(self._editor.cursor_over(start, start))
        self._show(marked)
        self._take_focus()

    def close_card(self) -> None:
        if self._marked is not None:
            self._marked = None
            super().close_card()

    def _marks(self) -> list[Marked]:
        """Less those whose words have been changed since they were checked."""
        return [(at, m) for at, m in self._proofreading.marks if _words(at) == m.words]

    def _at_cursor(self) -> Marked | None:
        caret = self._editor.textCursor().position()
        here = (m for m in self._marks() if m[0].selectionStart() <= caret <= m[0].selectionEnd())
        return next(here, None)

    def _span(self) -> Span | None:
        if self._marked is None:
            return None
        text, at = self._editor.text(), self._marked[0]
        return Span(from_qt(text, at.selectionStart()), from_qt(text, at.selectionEnd()))

    def _show(self, marked: Marked | None) -> None:
        self.close_card()
        if marked is not None:
            self._marked, mistake = marked, marked[1]
            self.was.setText(f"You wrote: {mistake.words.strip()}")
            self.outcome.setText(mistake.reason)
            self.reason.setText("Click a correction to use it:")
            offers = [(words, words.strip() or "Leave it out") for words in mistake.corrections]
            self.wordings.show_items(offers, 0 if offers else None)
            for part in (self.reason, self.wordings):
                part.setVisible(bool(offers))
            self._open()

    def _correct(self, words: str) -> None:
        if self._marked is not None:
            at = QTextCursor(self._marked[0])
            at.insertText(words)
            self._editor.setTextCursor(at)

    def _ignore(self) -> None:
        if self._marked is not None:
            self._proofreading.ignore(self._marked[1])
            self.close_card()


def _words(at: QTextCursor) -> str:
    return as_lines(at.selectedText())
