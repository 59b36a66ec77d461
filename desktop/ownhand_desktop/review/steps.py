"""The three steps of a post: Details, Wording and Last look. A rewrite has only the second."""

from dataclasses import dataclass, field

from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout, QWidget

from ownhand.privacy.decisions import KEEP, PROPOSAL, Choice
from ownhand.privacy.post import Detail
from ownhand.privacy.result import Mark
from ownhand.text.edits import Span
from ownhand.text.sentences import sentences
from ownhand_desktop.review.describing import (
    counted,
    detail_name,
    detail_row,
    tone,
    wording_row,
    wording_summary,
)
from ownhand_desktop.review.detail_choices import DetailChoices, decide
from ownhand_desktop.review.review import Review
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, row, scrolling, set_look

_MOST_LEADS, _MOST_NAMED = 3, 5
_FACTS = "Facts that few people know can name you, whatever the wording. Read the post for them."
_SEE_RESULT = "Turn to Result to see what is left in it."
UNFINISHED = "The rewording stopped before the end, so some of the text is as you wrote it."


class DetailsStep(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._reviewing, self._review = session.reviewing, session.reviewing.review
        self.summary, self.minor = label(look="muted"), QCheckBox()
        self.rows = Rows[Detail]("Details", self._describe)
        self.rows.setSelectionMode(Rows.SelectionMode.ExtendedSelection)
        self.choices = DetailChoices(self, session.reviewing, self.rows.selected)
        self.hide_all = button("Replace all", lambda: self._decide_all(PROPOSAL), "quiet")
        self.keep_all = button("Put details back", lambda: self._decide_all(KEEP), "quiet")
        top, self._buttons = row(self.summary, self.hide_all, self.keep_all), QWidget()
        top.setStretch(0, 1)
        grid = QGridLayout(self._buttons)
        grid.setContentsMargins(0, 0, 0, 0)
        for number, each in enumerate(self.choices.buttons):
            grid.addWidget(each, *divmod(number, 2))
        layout = _column(self)
        layout.addLayout(top)
        layout.addWidget(self.rows, 1)
        layout.addWidget(self.minor)
        layout.addWidget(self._buttons)
        self.minor.toggled.connect(self.refresh)
        self.rows.selectionModel().selectionChanged.connect(self._follow_selection)
        self.rows.picked.connect(self._point)

    def refresh(self) -> None:
        self._review = review = self._reviewing.review
        details = review.details if review else []
        chosen = review.decisions.details if review else {}
        minor = [d for d in details if not d.is_telling]
        listed = [d for d in details if d.is_telling or d.key in chosen or self.minor.isChecked()]
        if [d.key for d in listed] == [d.key for d in self.rows.items]:
            self.rows.update_items(listed)
        else:
            self.rows.show_items(listed)
        left = sum(d.key in review.kept for d in listed) if review else 0
        if review is None or review.stage == "begun":
            self.summary.setText("Looking for details…")
        elif not listed:
            self.summary.setText("No telling detail was found.")
        else:
            self.summary.setText(
                f"{len(listed) - left:,} replaced" + f", {left:,} left" * bool(left)
            )
        self.minor.setText(f"Show {len(minor):,} more that may matter")
        self.minor.setVisible(bool(minor))
        self.hide_all.setVisible(bool(left))
        self.keep_all.setVisible(left < len(listed))
        self._show_buttons()

    def lead(self) -> None:
        """To the most telling detail that is left."""
        exposed = self._review.result.exposed if self._review else []
        keys = [detail.key for detail in self.rows.items]
        if exposed and exposed[0].key in keys:
            self.rows.choose(keys.index(exposed[0].key))
            self.rows.setFocus()

    def _describe(self, detail: Detail) -> Row:
        return detail_row(self._review, detail) if self._review else Row("")

    def _decide_all(self, choice: Choice) -> None:
        """Hiding all leaves alone what is hidden already, in the user's own words too."""
        kept = self._review.kept if self._review else set()
        details = [d for d in self.rows.items if choice == KEEP or d.key in kept]
        decide(self._reviewing, details, choice)

    def _follow_selection(self) -> None:
        self._show_buttons()
        if len(selected := self.rows.selected()) == 1:
            self._point(selected[0])

    def _show_buttons(self) -> None:
        self._buttons.setVisible(bool(self.rows.selected()))
        self.choices.refresh()

    def _point(self, detail: Detail) -> None:
        marks = review.result.marks if (review := self._reviewing.current()) else ()
        if mark := next((m for m in marks if m.finding and m.finding.key == detail.key), None):
            self._reviewing.point_at(mark)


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
        self.summary = label(look="muted")
        self.rows = Rows[Mark | Lead]("Changes of wording", self._describe)
        self.new_button = button("Use new wording", lambda: self._word_all(is_mine=False), "quiet")
        self.mine_button = button("Keep my wording", lambda: self._word_all(is_mine=True), "quiet")
        bulk = row(self.new_button, self.mine_button)
        bulk.addStretch()
        layout = _column(self)
        layout.addSpacing(6)
        layout.addWidget(self.summary)
        layout.addWidget(self.rows, 1)
        layout.addLayout(bulk)
        self.rows.picked.connect(self._open)

    def refresh(self) -> None:
        self._review = review = self._reviewing.review
        items: list[Mark | Lead] = [*self._leads(review), *review.wordings] if review else []
        current = self.rows.currentIndex().row()
        self.rows.show_items(items, current if 0 <= current < len(items) else None)
        kept = {m.is_kept for m in review.wordings if m.kind == "wording"} if review else set()
        # A wording that cannot take a choice about a detail is kept too, and no click changes that.
        is_refused = review is not None and None in review.decisions.wordings.values()
        self.new_button.setVisible(True in kept and is_refused)
        self.mine_button.setVisible(False in kept)
        if review is None or (self._session.runner.is_running and not items):
            self.summary.setText("Sentences appear here as they are ready.")
        else:
            hint = " Choose one to see its other wordings." * bool(items)
            self.summary.setText(wording_summary(review) + hint)

    def lead(self) -> None:
        if self.rows.items:
            self.rows.choose(0)
            self.rows.setFocus()

    def _leads(self, review: Review) -> list[Lead]:
        """The sentences that hold most of what still points to the writer."""
        checker = self._session.checker
        if not (verdict := checker.verdict) or verdict.level == "lower" or not checker.pointers:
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

    def _open(self, item: Mark | Lead) -> None:
        if (review := self._reviewing.current()) is None or review is not self._review:
            return
        if isinstance(item, Lead):
            source = review.source_of(item.span)
            whole = (mark for mark in review.wordings if mark.span.overlaps(item.span))
            own = next((m for m in whole if m.source == source or m.kind == "typed"), None)
            item = own or Mark(item.span, source, "wording", is_kept=True)
        self._reviewing.point_at(item, opens_card=True)

    def _word_all(self, *, is_mine: bool) -> None:
        if (review := self._reviewing.current()) is not None:
            self._reviewing.show(review.all_worded(is_mine=is_mine))


class ReadyStep(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.details, self.wording, self.notes = label(), label(), label()
        self.facts, self.minor = label(_FACTS, is_heading=True), label(look="warning")
        page = QVBoxLayout()
        page.setContentsMargins(0, 10, 0, 0)
        page.setSpacing(4)
        page.addWidget(self.facts)
        page.addWidget(self.minor)
        page.addSpacing(8)
        for title, text in (("Details", self.details), ("Wording", self.wording)):
            page.addWidget(label(title, is_heading=True))
            page.addWidget(text)
            page.addSpacing(8)
        page.addWidget(label("Before you post", is_heading=True))
        page.addWidget(self.notes)
        page.addStretch()
        _column(self).addWidget(scrolling("Before you post", page))

    def refresh(self) -> None:
        review, checker = self._session.reviewing.review, self._session.checker
        verdict = checker.verdict if checker.is_fresh else None
        details, wording = [], []
        if review is not None:
            hidden = sum(detail.key not in review.kept for detail in review.details)
            details = [f"{counted(hidden, 'detail')} replaced."] * bool(hidden)
            is_cut = review.stage != "whole" and not self._session.runner.is_running
            wording = [wording_summary(review), UNFINISHED * is_cut]
        if self._session.reviewing.view != "result":
            details.append(_SEE_RESULT)
        elif verdict is not None:
            details.append(verdict.details)
            wording += [
                verdict.style,
                verdict.subject,
                tone(checker.drift) if checker.drift else "",
            ]
        self.details.setText(" ".join(details) or "Checking…")
        set_look(self.details, "danger" if review and review.result.exposed else "")
        self.wording.setText(" ".join(filter(None, wording)))
        self.notes.setText("\n\n".join(review.post.notes) if review else "")
        self.minor.setText(_minor_left(review) if review else "")
        self.minor.setVisible(bool(self.minor.text()))


def _minor_left(review: Review) -> str:
    left = [
        detail for detail in review.details if not detail.is_telling and detail.key in review.kept
    ]
    if not left:
        return ""
    names = [f"•  {detail_name(detail)}" for detail in left[:_MOST_NAMED]]
    names += [f"and {len(left) - _MOST_NAMED:,} more, under Details"] * (len(left) > _MOST_NAMED)
    lead = counted(len(left), "detail that may matter is", "details that may matter are")
    return "\n".join([f"{lead} still in the text:", *names])


def _column(step: QWidget) -> QVBoxLayout:
    layout = QVBoxLayout(step)
    layout.setContentsMargins(0, 4, 0, 0)
    return layout
