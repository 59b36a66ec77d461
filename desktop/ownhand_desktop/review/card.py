"""The card that a mark in the text opens: what it was, why it changed, and what else it can be."""

from PySide6.QtWidgets import QWidget

from ownhand.privacy.post import Detail
from ownhand.privacy.result import Mark
from ownhand.text.edits import Span
from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.editor.card import MarkCard
from ownhand_desktop.editor.editor import Editor, look
from ownhand_desktop.review.describing import DOUBTFUL, detail_row, in_words
from ownhand_desktop.review.detail_choices import DetailChoices
from ownhand_desktop.review.marks import mark_at, shown_span
from ownhand_desktop.review.review import Review
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.widgets import button, set_look

_LONGEST_QUOTED = 400


class Card(MarkCard):
    def __init__(self, session: Session, editor: Editor, parent: QWidget) -> None:
        super().__init__(editor, parent)
        self._session, self._reviewing = session, session.reviewing
        self.mark: Mark | None = None
        self.mine_button = button("Keep mine", lambda: self._word(None))
        self.again_button = button("Try again", self._try_again)
        self.own_button = button("Write my own…", self._write_own)
        self.choices = DetailChoices(self, session.reviewing, self._details)
        self._sentence_parts = self.wordings, self.mine_button, self.again_button, self.own_button
        self._add_buttons(*self._sentence_parts[1:], *self.choices.buttons)
        self.wordings.picked.connect(lambda wording: self._word(wording[0]))
        session.reviewing.pointed.connect(self._point)
        session.reviewing.changed.connect(self._follow)
        application_theme().changed.connect(self._follow)
        session.reviewing.turned.connect(self.close_card)
        session.runner.changed.connect(self._show_run)
        editor.clicked.connect(self._open_at_cursor)

    def open_at_cursor(self) -> None:
        """From the keyboard."""
        self._open_at_cursor()
        self._take_focus()

    def open_next(self, step: int) -> None:
        """That of the next mark, or with -1 the one before."""
        if (review := self._reviewing.current()) is None or not (marks := review.marks):
            return
        if self.mark in marks:
            number = marks.index(self.mark) + step
        else:
            number = sum(m.span.start < self._editor.selection().start for m in marks) - (step < 0)
        self._reviewing.point_at(marks[number % len(marks)], opens_card=True)

    def close_card(self) -> None:
        super().close_card()
        self.mark = None
        self._editor.highlight("detail", [])

    def _span(self) -> Span | None:
        return self.mark.span if self.mark and self._reviewing.is_in_step else None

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

    def _follow(self) -> None:
        """The open card stays with its mark, wherever a change has moved that."""
        review, old = self._reviewing.review, self.mark
        marks = review.marks if review and old else ()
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
        self._open()

    def _show_sentence(self, review: Review, mark: Mark) -> None:
        was, edit = in_words(review.post.original, mark.source), review.edits.get(mark.source)
        shortened = was[:_LONGEST_QUOTED] + "…" * (len(was) > _LONGEST_QUOTED)
        self.was.setText(f"You wrote: {shortened}" if was.strip("·¶") else "You added this.")
        pointers = self._session.checker.pointers
        left = [f"Still like you: {why}" for at, why in pointers if at.overlaps(mark.span)][:1]
        why = DOUBTFUL if mark.kind == "offer" else edit.reason if edit else ""
        self.reason.setText("\n".join(filter(None, [why, *left])))
        text, whole = review.result.text, in_words(review.result.text, mark.span)
        lead, _, tail = (
            whole.partition(mark.span.of(text)) if mark.span.of(text) else (whole, "", "")
        )
        offers = [
            (w, lead + read + tail)
            for w, read in review.readings(mark.source).items()
            if w is not None
        ]
        now = [n for n, (_, read) in enumerate(offers) if read == whole and not mark.is_kept]
        self.wordings.show_items(offers, next(iter(now), None))
        self.wordings.setVisible(bool(offers))

    def _show_run(self) -> None:
        self.again_button.setEnabled(not self._session.runner.is_running)

    def _light(self, review: Review, mark: Mark) -> None:
        span = shown_span(review.result.text, mark.span)
        self._editor.highlight("detail", [([span], look("selection"))])

    def _details(self) -> list[Detail]:
        review, finding = self._reviewing.review, self.mark and self.mark.finding
        return [d for d in review.details if d.key == finding.key] if review and finding else []

    def _word(self, wording: str | None) -> None:
        if (review := self._reviewing.current()) and self.mark:
            source = self.mark.source
            self.close_card()
            self._reviewing.show(review.worded(source, wording))

    def _try_again(self) -> None:
        if (review := self._reviewing.current()) and self.mark:
            self._editor.setFocus()
            self._session.runner.try_again(review.source_of(self.mark.span))

    def _write_own(self) -> None:
        def take(dialog: EntryDialog) -> None:
            now = self._reviewing.current()
            moved = (
                [m for m in now.marks if (m.source, m.finding) == (mark.source, None)]
                if now
                else []
            )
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
