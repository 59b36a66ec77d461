"""Asks about the wordings that were too doubtful to apply, one passage at a time."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ownhand.privacy.result import Mark
from ownhand_desktop.review.groups import bind
from ownhand_desktop.review.reviewing import Reviewing
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.widgets import button, label, row

_KEYS = "ABC"
_ASKING = "Does one of these mean the same?"
_WHY = "Ownhand is not sure, so it has used none. Press a key, or click."


class Question(QWidget):
    def __init__(self, reviewing: Reviewing) -> None:
        super().__init__()
        self._reviewing, self._number = reviewing, 0
        self.mark: Mark | None = None
        self.count = label(look="warning")
        self.answers = Rows[tuple[str | None, Row]]("Answers", lambda answer: answer[1], wraps=True)
        self.skip_button = button("Skip (N)", self._skip, "quiet")
        top = row(self.count, self.skip_button)
        top.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(top)
        layout.addWidget(label(_ASKING, is_heading=True))
        layout.addWidget(label(_WHY, look="muted"))
        layout.addWidget(self.answers, 1)
        self.setFocusProxy(self.answers)
        keys = {key: partial(self._take, number) for number, key in enumerate(_KEYS)}
        bind(self, {**keys, "K": lambda: self._answer(None), "N": self._skip})
        self.answers.picked.connect(lambda answer: self._answer(answer[0]))

    def refresh(self) -> None:
        review = self._reviewing.review
        questions = review.questions if review else []
        self._number = self._number if self._number < len(questions) else 0
        self.mark = questions[self._number] if questions else None
        self.setVisible(bool(questions))
        if review is None or self.mark is None:
            return
        offered = [(w, text) for w, text in review.readings(self.mark.source).items() if w]
        answers: list[tuple[str | None, Row]] = [
            (wording, Row(text, f"Press {key} to use this", "accent"))
            for key, (wording, text) in zip(_KEYS, offered, strict=False)
        ]
        mine = Row(self.mark.span.of(review.result.text), "Yours. Press K to keep it", "accent")
        if (answers := [(None, mine), *answers]) != self.answers.items:
            self.answers.show_items(answers)
        is_one = len(questions) == 1
        self.count.setText(
            "1 passage needs you"
            if is_one
            else f"Passage {self._number + 1} of {len(questions):,} that need you"
        )
        self.skip_button.setVisible(not is_one)

    def point(self) -> None:
        if self.mark is not None:
            self._reviewing.point_at(self.mark)

    def _take(self, number: int) -> None:
        if number + 1 < len(self.answers.items):
            self._answer(self.answers.items[number + 1][0])

    def _answer(self, wording: str | None) -> None:
        """Typing that has only now reached the review may have changed the question."""
        mark, review = self.mark, self._reviewing.current()
        if review and mark and self.mark and mark.source == self.mark.source:
            self._reviewing.show(review.worded(mark.source, wording))
            self.point()

    def _skip(self) -> None:
        self._number += 1
        self.refresh()
        self.point()
