"""The first step of a post: each detail and its stand-in. A long list is grouped by kind."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from ownhand.privacy.decisions import KEEP, PROPOSAL, Choice
from ownhand.privacy.post import Detail
from ownhand_desktop.review.describing import detail_row, heading, tally
from ownhand_desktop.review.detail_choices import DetailChoices, decide
from ownhand_desktop.review.groups import MOST_UNFOLDED, Group, GroupedRows, bind
from ownhand_desktop.review.review import Review
from ownhand_desktop.rows import Row
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, row, set_look

_HINT = "Was something missed? Select it in the text, and click Hide this."
_WALKS = {True: "Go through those that need you", False: "Look at those that stay (optional)"}
_KEYS = "Keys:   N  next     R  replace     K  keep mine"


class DetailsStep(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._reviewing, self._review = session.reviewing, session.reviewing.review
        self.summary, self._hint = label(look="muted"), label(_HINT, look="muted")
        self.walk_button = button(_WALKS[True], self.go_on)
        self.rows = GroupedRows[Detail]("Details", self._describe, lambda detail: detail.key)
        self.choices = DetailChoices(self, session.reviewing, self.rows.selected_members)
        self.hide_all = button("Replace all", lambda: self._replace(is_telling=True), "quiet")
        self.hide_rest = button(
            "Replace the rest", lambda: self._replace(is_telling=False), "quiet"
        )
        self.keep_all = button("Keep all my details", self._keep_all, "quiet")
        bulk, self._buttons = row(self.hide_all, self.hide_rest, self.keep_all), QWidget()
        bulk.addStretch()
        grid = QGridLayout(self._buttons)
        grid.setContentsMargins(0, 0, 0, 0)
        for number, each in enumerate(self.choices.buttons):
            grid.addWidget(each, *divmod(number, 2))
        grid.addWidget(label(_KEYS, look="muted"), 2, 0, 1, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        for part in (self.summary, self.walk_button, self.rows, self._buttons, self._hint):
            layout.addWidget(part, stretch=part is self.rows)
        layout.addLayout(bulk)
        self.setFocusProxy(self.rows)
        bind(
            self,
            {"N": self.go_on, "R": lambda: self._decide(PROPOSAL), "K": lambda: self._decide(KEEP)},
        )
        self.rows.selectionModel().selectionChanged.connect(self._show_buttons)
        self.rows.picked.connect(self._point)
        self.rows.moved.connect(self._point)

    def refresh(self) -> None:
        self._review = review = self._reviewing.review
        if review is None or review.stage == "begun":
            details, summary = [], ("Looking for details…", "muted")
        else:
            details = review.details
            summary = tally(review, details) if details else ("No detail was found.", "muted")
        self.rows.show_entries(_grouped(review) if review and details else [])
        self.summary.setText(summary[0])
        set_look(self.summary, summary[1])
        left = [detail.is_telling for detail in self._left()]
        self.hide_all.setVisible(any(left))
        self.hide_rest.setVisible(bool(left) and not any(left))
        self.keep_all.setVisible(len(left) < len(details))
        self.walk_button.setText(_WALKS[any(left)])
        self._show_buttons()

    def lead(self) -> None:
        """To the most telling detail that is left."""
        if self._review and (exposed := self._review.result.exposed):
            self.rows.go_to(next(d for d in self.rows.members if d.key == exposed[0].key))

    def go_on(self) -> None:
        """To the next detail that is in the text and not decided on, or if none is, to the next."""
        if (review := self._reviewing.current()) is None or not (details := self.rows.members):
            return
        chosen = self.rows.selected_members()
        start = details.index(chosen[-1]) + 1 if chosen else 0
        following = [*details[start:], *details[:start]]
        self.rows.go_to(next((d for d in following if d.key in review.waiting), following[0]))

    def _describe(self, detail: Detail) -> Row:
        return detail_row(self._review, detail) if self._review else Row("")

    def _decide(self, choice: Choice) -> None:
        if chosen := self.rows.selected_members():
            decide(self._reviewing, chosen, choice)
            self.go_on()

    def _left(self) -> list[Detail]:
        kept = self._review.kept if self._review else set()
        return [detail for detail in self.rows.members if detail.key in kept]

    def _replace(self, *, is_telling: bool) -> None:
        decide(self._reviewing, [d for d in self._left() if d.is_telling == is_telling], PROPOSAL)

    def _keep_all(self) -> None:
        decide(self._reviewing, self.rows.members, KEEP)

    def _show_buttons(self) -> None:
        is_chosen = bool(self.rows.selected())
        self._buttons.setVisible(is_chosen)
        self._hint.setVisible(not is_chosen)
        self.walk_button.setVisible(bool(not is_chosen and self._review and self._review.waiting))
        self.choices.refresh()

    def _point(self, item: Group[Detail] | Detail) -> None:
        if isinstance(item, Detail) and (review := self._reviewing.current()):
            own = (m for m in review.result.marks if m.finding and m.finding.key == item.key)
            if mark := next(own, None):
                self._reviewing.point_at(mark)


def _grouped(review: Review) -> Sequence[Group[Detail] | Detail]:
    if len(review.details) <= MOST_UNFOLDED:
        return review.details
    kinds = defaultdict[str, list[Detail]](list)
    for detail in review.details:
        kinds[heading(detail)].append(detail)
    return [Group(name, Row(name, *tally(review, own)), own, False) for name, own in kinds.items()]
