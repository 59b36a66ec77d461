"""The side panel of a review: how it is going, the verdict, the steps, and the way out."""

from typing import get_args

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QVBoxLayout, QWidget

from ownhand_desktop.review import finishing
from ownhand_desktop.review.describing import UNFINISHED, time_left, tone
from ownhand_desktop.review.details_step import DetailsStep
from ownhand_desktop.review.ready_step import ReadyStep
from ownhand_desktop.review.review import Review
from ownhand_desktop.review.reviewing import Step
from ownhand_desktop.review.verdict import Verdict
from ownhand_desktop.review.wording_step import WordingStep
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, row, set_look, tab_bar

_STEPS: tuple[Step, ...] = get_args(Step)
_WHERE = {
    "details": "Step 1 shows the details that are left.",
    "wording": "Step 2 shows the sentences to reword.",
}
_COPIED = {
    "rewrite": ("Copied. You can paste it now.", "good"),
    "lower": ("Copied. Read it once more before you post it.", ""),
    "unknown": ("Copied, but the risk is not known.", "warning"),
    "raised": ("Copied, but the risk is still raised.", "warning"),
    "high": ("Copied, but the risk is still high.", "danger"),
}


class RunStatus(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._runner = runner = session.runner
        self.doing, self.bar = label(), QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.hurry_button = button("Finish sooner", runner.hurry, "quiet")
        self.hurry_button.setToolTip("Leave the rest of the text to the quick rules")
        self.cancel_button = button("Cancel", runner.cancel, "quiet")
        self.cancel_button.setToolTip("Stop now. What is ready stays")
        last = row(self.bar, self.hurry_button, self.cancel_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.doing)
        layout.addLayout(last)
        runner.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        runner = self._runner
        self.setVisible(runner.is_running)
        self.doing.setText(
            f"{runner.stage or runner.doing}… {time_left(runner.seconds_left)}".strip()
        )
        self.bar.setValue(runner.percent)


class ReviewPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._reviewing = session, session.reviewing
        self.verdict, self.status = Verdict(session, has_advice=False), RunStatus(session)
        self.heading, self.notes = label("New wording", size=1.25), label(look="muted")
        self.copied, self.where = label(is_heading=True), label()
        self.details, self.wording = DetailsStep(session), WordingStep(session)
        self.ready = ReadyStep(session, self._lead)
        self.steps = tab_bar("Steps", ["&1  Details", "&2  Wording", "&3  Last look"])
        self.steps.setExpanding(True)
        self._pages = QStackedWidget()
        self.next_button = button("Next", self._go_on, "primary")
        self.discard_button = button(
            "Restore original", lambda: finishing.discard(session), "quiet"
        )
        self.discard_button.setToolTip(
            "Undo every change, to details and to wording, and end the review"
        )
        self._lay_out()
        self.steps.currentChanged.connect(lambda number: self._turn(_STEPS[number]))
        # Several of these come at one click.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show)
        session.reviewing.changed.connect(self._show)
        session.reviewing.turned.connect(self._show)
        session.checker.changed.connect(self._soon.start)

    def _lay_out(self) -> None:
        for page in (self.details, self.wording, self.ready):
            self._pages.addWidget(page)
        last = row(self.discard_button, self.next_button)
        last.insertStretch(1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 12)
        for widget in (self.verdict, self.where, self.heading, self.status, self.steps):
            layout.addWidget(widget)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.notes)
        layout.addWidget(self.copied)
        layout.addLayout(last)

    def _show(self) -> None:
        review, step = self._reviewing.review, self._reviewing.step
        for page in (self.details, self.wording, self.ready):
            page.refresh()
        if review is None:
            return
        is_post, checker = review.is_for_posting, self._session.checker
        for widget in (self.verdict, self.steps):
            widget.setVisible(is_post)
        self.heading.setVisible(not is_post)
        self.steps.setCurrentIndex(_STEPS.index(step))
        self._pages.setCurrentIndex(_STEPS.index(step))
        verdict = checker.verdict
        self.notes.setText("" if is_post else self._notes(review))
        self.notes.setVisible(bool(self.notes.text()))
        is_copied = self._is_copied(review)
        self.copied.setVisible(is_copied and self._reviewing.view == "result")
        news, look = _COPIED[verdict.level if verdict else "unknown" if is_post else "rewrite"]
        self.copied.setText(news)
        set_look(self.copied, look)
        wanted = verdict.step if verdict else "ready"
        self.where.setText(_WHERE.get(wanted, ""))
        self.where.setVisible(wanted in _WHERE and step not in (wanted, "ready"))
        is_early = step == "ready" and wanted in _WHERE and not is_copied
        set_look(self.next_button, "" if is_early else "primary")
        self.next_button.setText(self._next_step(review, is_copied=is_copied))

    def _is_copied(self, review: Review) -> bool:
        copied = self._reviewing.copied
        return copied is not None and copied.result.text == review.result.text

    def _notes(self, review: Review) -> str:
        drift, is_running = self._session.checker.drift, self._session.runner.is_running
        notes = [tone(drift)] if drift and review.result.edits else []
        notes += [UNFINISHED] * (review.stage == "partial" and not is_running)
        return " ".join([*notes, *review.post.notes])

    def _next_step(self, review: Review, *, is_copied: bool) -> str:
        if not review.is_for_posting:
            return "&Apply"
        last = "&Finish the review…" if is_copied else "&Copy the result"
        return {"details": "Go on to Wording", "wording": "Go on to Last look"}.get(
            self._reviewing.step, last
        )

    def _turn(self, step: Step) -> None:
        """At the user's wish. The step takes the focus, so that its keys work."""
        if step != self._reviewing.step:
            self._reviewing.turn(step=step)
            pages = {"details": self.details, "wording": self.wording, "ready": self.next_button}
            pages[step].setFocus()
            if step == "wording":
                self.wording.question.point()

    def _go_on(self) -> None:
        review, step = self._reviewing.current(), self._reviewing.step
        if review and review.is_for_posting and step != "ready":
            self._turn(_STEPS[_STEPS.index(step) + 1])
        elif review and review.is_for_posting and not self._is_copied(review):
            finishing.copy(self._session)
        else:
            finishing.finish(self._session)

    def _lead(self) -> None:
        verdict = self._session.checker.verdict
        if verdict is None or verdict.step == "ready":
            return
        if verdict.step == "samples":
            self._session.show_page("samples")
        else:
            self._turn(verdict.step)
            (self.details if verdict.step == "details" else self.wording).lead()
