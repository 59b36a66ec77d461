"""Hide this: the selected words of a post become a detail, with a stand-in."""

import regex
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu

from ownhand.privacy.decisions import PROPOSAL
from ownhand.privacy.finding import Finding
from ownhand.privacy.rechecking import hide
from ownhand.text.edits import Span, enclosing
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.review.requests import StandIn
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, button

KEYS = "Ctrl+Shift+X"
_GAP = 4
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?r)\w*"), regex.compile(r"\w*")
_GONE = "The words that you wanted hidden are no longer in the text."


class Hiding(QObject):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(editor)
        self._session, self._reviewing, self._editor = session, session.reviewing, editor
        self._tickets: list[int] = []
        tip = "Replace the selected words, wherever they are in the post"
        self.action = action(self, "Hide this", KEYS, self._ask, tip)
        self.button = button("Hide this", self._ask, "primary")
        self.button.setToolTip(self.action.toolTip())
        self.button.setParent(editor)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for signal in (
            editor.selectionChanged,
            editor.resized,
            editor.verticalScrollBar().valueChanged,
            session.reviewing.changed,
            session.reviewing.turned,
        ):
            signal.connect(self._show)
        editor.menu_opening.connect(self._add_to)
        self._show()

    def _show(self) -> None:
        """The button lies under the end of the selection."""
        review, editor = self._reviewing.review, self._editor
        while review is None and self._tickets:
            self._session.workers.engine.cancel(self._tickets.pop())
        is_post = bool(review and review.is_for_posting and self._reviewing.view == "result")
        self.action.setEnabled(is_post and editor.textCursor().hasSelection())
        self.button.setVisible(self.action.isEnabled())
        if self.action.isEnabled():
            end = editor.textCursor().selectionEnd()
            corner = editor.cursorRect(editor.cursor_over(end, end)).bottomLeft()
            self.button.adjustSize()
            corner = QPoint(max(corner.x() - self.button.width(), 0), corner.y() + _GAP)
            self.button.move(editor.viewport().mapTo(editor, corner))

    def _add_to(self, menu: QMenu) -> None:
        if self.action.isEnabled():
            menu.insertAction(menu.insertSeparator(menu.actions()[0]), self.action)

    def _ask(self) -> None:
        if (review := self._reviewing.current()) is None:
            return
        text = review.result.text
        span = _whole_words(text, self._editor.selection())
        met = [mark for mark in review.result.marks if mark.finding and mark.span.overlaps(span)]
        # Half of a name that is hidden leaves the other half.
        telling = (m.span for m in met if m.is_kept and m.finding and m.finding.is_telling)
        span = enclosing([span, *telling])
        self._editor.bring_into_sight(span.end)
        for mark in met:
            is_around = enclosing([span, mark.span]) == mark.span
            if is_around and mark.finding and (mark.finding.is_telling or not mark.is_kept):
                if mark.is_kept:
                    self._reviewing.decide(
                        review.decisions.with_details([mark.finding.key], PROPOSAL)
                    )
                self._show_card(mark.finding.key, span)
                return
        if words := span.of(text):
            # Until the answer comes, Copy must ask about them.
            self._reviewing.hidden.add(words)
            self._session.messages.announce("Looking for words to stand in…")
            engine, tell = self._session.workers.engine, self._session.messages.tell
            request = StandIn(text, span)
            self._tickets.append(engine.submit(request, lambda f: self._take(text, f), tell))

    def _take(self, text: str, finding: Finding) -> None:
        if (review := self._reviewing.current()) is not None:
            self._reviewing.decide(hide(review.post, review.decisions, text, finding))
            self._session.messages.announce("")
            # If the user has gone on typing, a card would take their keys.
            if review.result.text == text:
                self._show_card(finding.key, finding.span)
            elif not any(d.key == finding.key for d in (self._reviewing.review or review).details):
                self._session.messages.tell(_GONE)

    def _show_card(self, key: str, near: Span) -> None:
        marks = review.result.marks if (review := self._reviewing.review) else ()
        if own := [mark for mark in marks if mark.finding and mark.finding.key == key]:
            self._reviewing.turn(step="details")
            nearest = min(own, key=lambda mark: abs(mark.span.start - near.start))
            self._reviewing.point_at(nearest, opens_card=True)


def _whole_words(text: str, span: Span) -> Span:
    """Without the spaces at its ends."""
    words = span.of(text)
    start = span.end - len(words.lstrip())
    end = start + len(words.strip())
    if words.strip()[:1].isalnum() and (before := _WORD_BEFORE.match(text, 0, start)):
        start = before.start()
    if words.strip()[-1:].isalnum() and (after := _WORD_AFTER.match(text, end)):
        end = after.end()
    return Span(start, end)
