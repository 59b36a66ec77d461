"""The card that a mark in the text opens: what it was, why it changed, and what else it can be."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from ownhand.privacy.post import Detail
from ownhand.privacy.result import Mark
from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.editor.editor import Editor, look
from ownhand_desktop.review.describing import detail_row, in_words
from ownhand_desktop.review.detail_choices import DetailChoices
from ownhand_desktop.review.marks import mark_at, shown_span
from ownhand_desktop.review.review import Review
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.widgets import button, label, row, set_look

_GAP, _MARGIN = 6, 14
_LONGEST_QUOTED = 400


class Card(QFrame):
    """It lies over the editor, in `parent`."""

    def __init__(self, session: Session, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        set_look(self, "card")
        self._session, self._reviewing, self._editor = session, session.reviewing, editor
        self.mark: Mark | None = None
        self._came_from: QWidget = editor
        self.was, self.reason, self.outcome = label(), label(look="muted"), label()
        self.wordings = Rows[tuple[str, str]]("Other wordings", lambda w: Row(w[1]), wraps=True)
        self.mine_button = button("Keep mine", lambda: self._word(None))
        self.again_button = button("Try again", self._try_again)
        self.own_button = button("Write my own…", self._write_own)
        self.choices = DetailChoices(self, session.reviewing, self._details)
        self._sentence_parts = self.wordings, self.mine_button, self.again_button, self.own_button
        buttons = row(*self._sentence_parts[1:], *self.choices.buttons)
        buttons.addStretch()
        buttons.addWidget(button("Close", self.close_card, "quiet"))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_MARGIN, 10, _MARGIN, 10)
        for widget in (self.was, self.outcome, self.reason, self.wordings):
            layout.addWidget(widget)
        layout.addLayout(buttons)
        self.hide()
        self.wordings.picked.connect(lambda wording: self._word(wording[0]))
        session.reviewing.pointed.connect(self._point)
        session.reviewing.changed.connect(self._follow)
        application_theme().changed.connect(self._follow)
        session.reviewing.turned.connect(self.close_card)
        session.runner.changed.connect(self._show_run)
        editor.clicked.connect(self._open_at_cursor)
        editor.keyed.connect(self.close_card)
        editor.resized.connect(self._place, Qt.ConnectionType.QueuedConnection)
        editor.verticalScrollBar().valueChanged.connect(
            self._place, Qt.ConnectionType.QueuedConnection
        )

    def open_at_cursor(self) -> None:
        """From the keyboard."""
        self._open_at_cursor()
        self._take_focus()

    def open_next(self, step: int) -> None:
        """That of the next mark, or with -1 the one before."""
        if (review := self._reviewing.current()) is None or not (marks := review.result.marks):
            return
        if self.mark in marks:
            number = marks.index(self.mark) + step
        else:
            number = sum(m.span.start < self._editor.selection().start for m in marks) - (step < 0)
        self._reviewing.point_at(marks[number % len(marks)], opens_card=True)

    def close_card(self) -> None:
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            (self._came_from if self._came_from.isVisible() else self._editor).setFocus()
        self.mark = None
        self.hide()
        for layer in ("sentence", "detail"):
            self._editor.highlight(layer, [])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_card()
        else:
            super().keyPressEvent(event)

    def _open_at_cursor(self) -> None:
        review = self._reviewing.current()
        mark = review and mark_at(review, self._editor.selection().start)
        self.close_card()
        if review and mark:
            self._show(review, mark)

    def _point(self, mark: Mark, opens_card: bool) -> None:
        self.close_card()
        self._editor.bring_into_sight(mark.span.start)
        if (review := self._reviewing.review) is None:
            return
        self._light(review, mark)
        if opens_card:
            self._show(review, mark)
            self._take_focus()

    def _take_focus(self) -> None:
        if self.mark is not None:
            self._came_from = self.window().focusWidget() or self._editor
            parts = (*self._sentence_parts, *self.choices.buttons)
            next(p for p in parts if p.isVisibleTo(self) and p.isEnabled()).setFocus()

    def _follow(self) -> None:
        """The open card stays with its mark, wherever a change has moved that."""
        review, old = self._reviewing.review, self.mark
        marks = review.result.marks if review and old else ()
        same = (m for m in marks if old and (m.source, m.finding) == (old.source, old.finding))
        dropped = (m for m in marks if old and old.finding and m.finding == old.finding)
        if review and (mark := next(same, None) or next(dropped, None)):
            self._show(review, mark)
        else:
            self.close_card()

    def _show(self, review: Review, mark: Mark) -> None:
        self.mark, is_detail = mark, mark.finding is not None
        for part in self._sentence_parts:
            part.setVisible(not is_detail)
        for other in (self.outcome, *self.choices.buttons):
            other.setVisible(is_detail)
        if mark.finding is not None:
            described = detail_row(review, *self._details())
            self.was.setText(f"You wrote: {described.title}")
            self.outcome.setText(described.note)
            set_look(self.outcome, described.tone)
            self.reason.setText(mark.finding.reason)
            self.choices.refresh()
        else:
            self._show_sentence(review, mark)
        self.reason.setVisible(bool(self.reason.text()))
        self._light(review, mark)
        self._show_run()
        self.show()
        self.raise_()
        self._place()

    def _show_sentence(self, review: Review, mark: Mark) -> None:
        was, edit = in_words(review.post.original, mark.source), review.edits.get(mark.source)
        shortened = was[:_LONGEST_QUOTED] + "…" * (len(was) > _LONGEST_QUOTED)
        self.was.setText(f"You wrote: {shortened}" if was.strip("·¶") else "You added this.")
        pointers = self._session.checker.pointers
        left = [f"Still like you: {why}" for at, why in pointers if at.overlaps(mark.span)][:1]
        self.reason.setText("\n".join(filter(None, [edit.reason if edit else "", *left])))
        text, whole = review.result.text, in_words(review.result.text, mark.span)
        lead, _, tail = (
            whole.partition(mark.span.of(text)) if mark.span.of(text) else (whole, "", "")
        )
        offers = [
            (w, lead + read + tail)
            for w, read in review.offers(mark.source).items()
            if w is not None
        ]
        now = [n for n, (_, read) in enumerate(offers) if read == whole and not mark.is_kept]
        self.wordings.show_items(offers, next(iter(now), None))
        self.wordings.setVisible(bool(offers))

    def _show_run(self) -> None:
        self.again_button.setEnabled(not self._session.runner.is_running)

    def _light(self, review: Review, mark: Mark) -> None:
        layer, tint = ("detail", "selection") if mark.finding else ("sentence", "accent_tint")
        self._editor.highlight(layer, [([shown_span(review, mark)], look(tint))])

    def _place(self) -> None:
        """Under its mark, or over it if there is more room there."""
        parent, editor = self.parentWidget(), self._editor
        if self.mark is None or parent is None or not self._reviewing.is_in_step:
            return
        corner = editor.viewport().mapTo(parent, QPoint())
        lines = editor.box_of(self.mark.span).translated(corner)
        page = QRect(corner, editor.viewport().size())
        self.setVisible(lines.intersects(page.adjusted(-1, 0, 1, 0)))
        self.wordings.setFixedHeight(0)
        width = min(max(page.width() + _MARGIN, self.minimumSizeHint().width()), parent.width())
        self.resize(width, self.height())
        if layout := self.layout():
            layout.activate()
        above, below = lines.top() - page.top() - _GAP, page.bottom() - lines.bottom() - _GAP
        fixed = self.heightForWidth(width)
        wanted = self.wordings.whole_height() + 2 if self.wordings.isVisibleTo(self) else 0
        is_below = fixed + wanted <= below or below >= above
        listed = min(wanted, max((below if is_below else above) - fixed, page.height() // 4))
        self.wordings.setFixedHeight(listed)
        height = fixed + listed
        top = lines.bottom() + _GAP if is_below else lines.top() - _GAP - height
        left = min(page.left() + (page.width() - width) // 2, parent.width() - width)
        self.setGeometry(max(left, 0), max(min(top, parent.height() - height), 0), width, height)

    def _details(self) -> list[Detail]:
        review, finding = self._reviewing.review, self.mark and self.mark.finding
        return [d for d in review.details if d.key == finding.key] if review and finding else []

    def _word(self, wording: str | None) -> None:
        if (review := self._reviewing.current()) and self.mark:
            source = self.mark.source
            self.close_card()
            self._reviewing.decide(review.decisions.with_wording(source, wording))

    def _try_again(self) -> None:
        if (review := self._reviewing.current()) and self.mark:
            self._editor.setFocus()
            self._session.runner.try_again(review.source_of(self.mark.span))

    def _write_own(self) -> None:
        def take(dialog: EntryDialog) -> None:
            now = self._reviewing.current()
            moved = [m for m in now.wordings if m.source == mark.source] if now else []
            marks = [mark] if now is review else moved
            if now and marks:
                self._reviewing.decide(now.result.typed(marks[0].span, dialog.values()[0].strip()))
                dialog.accept()
            else:
                dialog.refuse("That sentence has changed meanwhile. Type your words in the text.")

        review, marked = self._reviewing.current(), self.mark
        if review and marked:
            mark, field = marked, box("Your wording", marked.span.of(review.result.text))
            self.close_card()
            field.selectAll()
            prompt = "Write it your way." + review.is_for_posting * " Ownhand checks it again."
            EntryDialog(self.window(), "Write my own", prompt, [field], take)
