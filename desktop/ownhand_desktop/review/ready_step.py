"""The last step of a post: what to do next, and a click away, all the rest."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ownhand_desktop.review.describing import (
    UNFINISHED,
    advice,
    detail_name,
    tally,
    tone,
    wording_summary,
)
from ownhand_desktop.review.review import Review
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, scrolling, set_look

_MOST_NAMED = 5
_MORE = "What changed, and what cannot be hidden"
_SEE_RESULT = "Turn to Result to see what is left in it."
_THEN_COPY = "Then copy the result, and paste it where you want to post it."
_LEADS = {
    "details": "Show me the details that are left",
    "wording": "Show me the sentences to reword",
    "samples": "Add my writing",
}


class ReadyStep(QWidget):
    """`lead` goes to what the verdict asks for."""

    def __init__(self, session: Session, lead: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.advice, self.rest = label(), label(look="muted")
        self.lead_button = button(_LEADS["details"], lead, "primary")
        self.more_button = button(_MORE, self.refresh, "quiet")
        self.more_button.setCheckable(True)
        page = QVBoxLayout()
        page.setContentsMargins(0, 14, 0, 0)
        page.setSpacing(8)
        for part in (label("What to do next", is_heading=True), self.advice, self.lead_button):
            page.addWidget(part)
        page.addSpacing(8)
        page.addWidget(self.more_button, alignment=Qt.AlignmentFlag.AlignLeft)
        page.addWidget(self.rest)
        page.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(scrolling("Before you post", page))

    def refresh(self) -> None:
        if (review := self._session.reviewing.review) is None:
            self.more_button.setChecked(False)
            return
        checker, is_running = self._session.checker, self._session.runner.is_running
        is_result, verdict = self._session.reviewing.view == "result", checker.verdict
        is_known = is_result and verdict and (checker.is_fresh or verdict.step == "details")
        step = verdict.step if verdict and is_known and not is_running else ""
        lines = [UNFINISHED] * (review.stage != "whole" and not is_running)
        if verdict and step:
            lines += [advice(verdict), _left(review), _THEN_COPY * (step in ("ready", "samples"))]
        else:
            lines.append("Wait for the check to end." if is_result else _SEE_RESULT)
        self.advice.setText("\n\n".join(filter(None, lines)))
        self.lead_button.setText(_LEADS.get(step, self.lead_button.text()))
        set_look(self.lead_button, "" if step == "samples" else "primary")
        self.lead_button.setVisible(step in _LEADS)
        is_open = self.more_button.isChecked()
        self.more_button.setText(f"{'▾' if is_open else '▸'} {_MORE}")
        self.rest.setVisible(is_open)
        details = [f"Details: {tally(review, review.details)[0] or 'none found'}."]
        wording = [f"Wording: {wording_summary(review)}"]
        if verdict and is_known and checker.is_fresh:
            details.append(verdict.details)
            wording += [
                verdict.style,
                verdict.subject,
                tone(checker.drift) if checker.drift else "",
            ]
        parts = (" ".join(details), " ".join(filter(None, wording)))
        self.rest.setText("\n\n".join(filter(None, (*parts, *review.post.notes))))


def _left(review: Review) -> str:
    """The telling details in the text, or without any, those that are worth a look."""
    kept = [detail for detail in review.details if detail.key in review.kept]
    left = [detail for detail in kept if detail.is_telling] or kept
    names = [f"•  {detail_name(detail)}" for detail in left[:_MOST_NAMED]]
    names += [f"and {len(left) - _MOST_NAMED:,} more, under Details"] * (len(left) > _MOST_NAMED)
    return "\n".join(["Still in the text:", *names]) if left else ""
