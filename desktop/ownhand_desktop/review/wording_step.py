"""The step for wording: what needs an answer, what still links to the writer, and each change."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ownhand.privacy.result import Mark
from ownhand.text.edits import Span
from ownhand.text.sentences import sentences
from ownhand_desktop.review.describing import is_small, wording_row, wording_summary
from ownhand_desktop.review.groups import MOST_UNFOLDED, Group, GroupedRows
from ownhand_desktop.review.question import Question
from ownhand_desktop.review.review import Review
from ownhand_desktop.rows import Row
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, row

_MOST_LEADS = 3


@dataclass(frozen=True)
class Lead:
    """A sentence of the result whose style still links to the writer."""

    span: Span
    reason: str = field(repr=False)


class WordingStep(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._reviewing = session, session.reviewing
        self._review = session.reviewing.review
        self.question, self.summary = Question(session.reviewing), label(look="muted")
        self.rows = GroupedRows[Mark | Lead]("Changes of wording", self._describe, _key)
        self.new_button = button("Use all the new", lambda: self._word_all(is_mine=False), "quiet")
        self.mine_button = button(
            "Keep all my wording", lambda: self._word_all(is_mine=True), "quiet"
        )
        bulk = row(self.new_button, self.mine_button)
        bulk.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addWidget(self.question, 4)
        layout.addWidget(self.summary)
        layout.addWidget(self.rows, 1)
        layout.addLayout(bulk)
        self.rows.picked.connect(self._open)

    def refresh(self) -> None:
        self._review = review = self._reviewing.review
        had_focus = self.question.answers.hasFocus()
        self.question.refresh()
        self.setFocusProxy(self.question if self.question.mark else self.rows)
        if had_focus:
            self.setFocus()
        items = self._groups(review) if review else []
        self.rows.show_entries(items)
        kept = {m.is_kept for m in review.wordings if m.kind == "wording"} if review else set()
        # A wording that cannot take a choice about a detail is kept too, and no click changes that.
        is_refused = review is not None and None in review.decisions.wordings.values()
        self.new_button.setVisible(True in kept and is_refused)
        self.mine_button.setVisible(False in kept)
        if review is None or (self._session.runner.is_running and not items):
            self.summary.setText("Sentences appear here as they are ready.")
        else:
            hint = " Click one for other wordings." * bool(items and not self.question.mark)
            self.summary.setText(wording_summary(review) + hint)

    def lead(self) -> None:
        if self.question.mark is None and self.rows.members:
            self.rows.go_to(self.rows.members[0])

    def _groups(self, review: Review) -> list[Group[Mark | Lead]]:
        """Small changes are folded, and so is the rest while there is a question to answer."""
        small = [mark for mark in review.wordings if is_small(review, mark)]
        whole = [mark for mark in review.wordings if not is_small(review, mark)]
        is_free, leads = not review.questions, self._leads(review)
        parts: list[tuple[str, Sequence[Mark | Lead], bool]] = [
            ("Still sounds like you", leads, is_free),
            ("Passages", whole, is_free and len(whole) <= MOST_UNFOLDED),
            ("Small changes", small, False),
        ]
        return [
            Group(
                name,
                Row(name, f"{len(own):,}", "warning" if own is leads else "muted"),
                own,
                is_open,
            )
            for name, own, is_open in parts
            if own
        ]

    def _leads(self, review: Review) -> list[Lead]:
        """The sentences that hold most of what still points to the writer."""
        checker = self._session.checker
        if not (verdict := checker.verdict) or verdict.step != "wording" or not checker.pointers:
            return []
        pointers = sorted(enumerate(checker.pointers), key=lambda pointer: pointer[1][0])
        found, place = list[tuple[int, int, Lead]](), 0
        for sentence in sentences(review.result.text):
            first = place
            while place < len(pointers) and pointers[place][1][0].start < sentence.end:
                place += 1
            if first < place:
                rank, (_, reason) = min(pointers[first:place], key=lambda pointer: pointer[0])
                found.append((first - place, rank, Lead(sentence, reason)))
        return [lead for *_, lead in sorted(found, key=lambda item: item[:2])[:_MOST_LEADS]]

    def _describe(self, item: Mark | Lead) -> Row:
        if self._review is None:
            return Row("")
        if isinstance(item, Lead):
            return Row(item.span.of(self._review.result.text), item.reason, "warning")
        return wording_row(self._review, item)

    def _open(self, item: Group[Mark | Lead] | Mark | Lead) -> None:
        shown, review = self._review, self._reviewing.current()
        if review is None or review is not shown or isinstance(item, Group):
            return
        if isinstance(item, Lead):
            item = review.mark_of(review.source_of(item.span))
        self._reviewing.point_at(item, opens_card=True)

    def _word_all(self, *, is_mine: bool) -> None:
        if (review := self._reviewing.current()) is not None:
            self._reviewing.show(review.all_worded(is_mine=is_mine))


def _key(item: Mark | Lead) -> Hashable:
    return item if isinstance(item, Lead) else item.source
