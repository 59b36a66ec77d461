"""The review panel."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QTabBar, QVBoxLayout, QWidget

from ownhand.privacy.finding import merged_edits
from ownhand.text.edits import Edit, apply_edits
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.editor.anchor import Anchor
from ownhand_desktop.review.diff_view import DiffView
from ownhand_desktop.review.edit_list import EditList
from ownhand_desktop.review.finding_list import FindingList
from ownhand_desktop.review.requests import Proposal
from ownhand_desktop.widgets import button, label, row, tabs

_STALE = "You have changed this text since, so these edits no longer fit. Run it again."
_DETAILS, _STYLE = 0, 1


@dataclass(frozen=True)
class _Review:
    title: str
    proposal: Proposal
    anchor: Anchor

    @property
    def original(self) -> str:
        return self.proposal.revision.original


class ReviewPanel(QWidget):
    announced = Signal(str)
    chosen = Signal(str, str)
    """The text under review, and what the present choices make of it."""
    closed = Signal()
    anonymized = Signal()
    """A text that was made ready for posting has been applied or copied."""

    def __init__(self, drift_note: QWidget) -> None:
        super().__init__()
        self._review: _Review | None = None
        self._chosen: list[Edit] | None = None
        self.heading, self.notes, self.reason = label(is_heading=True), label(), label()
        self.diff, self.edits, self.findings = DiffView(), EditList(), FindingList()
        self.apply_button = button("&Apply", self._apply)
        self.copy_button = button("Copy &result", self._copy)
        self.tabs = tabs("Kinds of change")
        self.tabs.setDocumentMode(True)
        self.wordings = QTabBar(autoHide=True, drawBase=False)
        self.wordings.setAccessibleName("Wordings")
        self.wordings.currentChanged.connect(self._show_wording)
        self._lay_out(drift_note)
        # Many choices can change at one click.
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._settled.timeout.connect(self._show_choice)
        self.edits.choice_changed.connect(self._follow_choice)
        self.findings.choice_changed.connect(self._follow_choice)
        self.findings.explained.connect(self.reason.setText)
        self.setMinimumWidth(320)
        self.hide()

    @property
    def is_for_posting(self) -> bool:
        return self._review is not None and self._review.proposal.is_for_posting

    @property
    def pending_post(self) -> str | None:
        """What Apply would make of the draft, while it is being made ready for posting."""
        review = self._review
        if review is None or not self.is_for_posting or not review.anchor.is_intact():
            return None
        return apply_edits(review.original, self._chosen_edits())

    def review(self, title: str, proposal: Proposal, anchor: Anchor) -> None:
        self._review = None
        while self.wordings.count():
            self.wordings.removeTab(0)
        for number in range(1, len(proposal.wordings) + 1):
            self.wordings.addTab(f"Wording {number}")
        self._show(title, proposal, anchor)

    def _show_wording(self, index: int) -> None:
        if (review := self._review) is not None:
            proposal = replace(review.proposal, revision=review.proposal.wordings[index])
            self._show(review.title, proposal, review.anchor)

    def _show(self, title: str, proposal: Proposal, anchor: Anchor) -> None:
        self._review, self._chosen = _Review(title, proposal, anchor), None
        revision, findings = proposal.revision, proposal.findings or ()
        self.edits.show_revision(revision)
        self.findings.show_findings(revision.original, findings)
        self.reason.setText("Choose a row to see why." if findings else "The check found none.")
        self.tabs.setTabText(_DETAILS, f"Details ({len(findings)})")
        self.tabs.setTabText(_STYLE, f"Style ({len(revision.edits)})")
        self.tabs.setCurrentIndex(_DETAILS if findings else _STYLE)
        self.tabs.tabBar().setVisible(proposal.is_for_posting)
        self._show_choice()
        self.show()

    def discard(self) -> None:
        self._review = None
        self.hide()
        self.closed.emit()

    def refresh(self) -> None:
        """Call when the draft changes."""
        if (review := self._review) is None:
            return
        revision, is_intact = review.proposal.revision, review.anchor.is_intact()
        changes = len(self._chosen_edits())
        kept = sum(action == "keep" for action in self.findings.chosen.values())
        offered = len(revision.edits) + len(self.findings.chosen)
        count = f"{changes} of {offered} changes" if offered else "nothing to change"
        self.heading.setText(f"{review.title}: {count}" + (f". Details kept: {kept}" * bool(kept)))
        notes = [str(note) for note in (revision.verdict, *revision.notes) if note]
        self.notes.setText("\n\n".join(notes) if is_intact else _STALE)
        self.apply_button.setEnabled(is_intact and changes > 0)
        self.copy_button.setEnabled(is_intact)

    def _lay_out(self, drift_note: QWidget) -> None:
        accept = button("Accept all", lambda: self.edits.set_all(is_accepted=True))
        reject = button("Reject all", lambda: self.edits.set_all(is_accepted=False))
        details, style = QVBoxLayout(), QVBoxLayout()
        details.addWidget(self.findings)
        details.addWidget(self.reason)
        style.addWidget(self.edits)
        style.addLayout(row(accept, reject))
        for column in (details, style):
            column.setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(page := QWidget(), "")
            page.setLayout(column)
        layout = QVBoxLayout(self)
        layout.addWidget(self.heading)
        layout.addWidget(self.wordings)
        layout.addWidget(self.diff, 4)
        layout.addWidget(self.tabs, 5)
        layout.addWidget(drift_note)
        layout.addWidget(self.notes)
        layout.addLayout(row(self.apply_button, self.copy_button, button("Close", self.discard)))

    def _chosen_edits(self) -> list[Edit]:
        """Remembered, since each key in the draft asks for them."""
        if self._chosen is None:
            actions = self.findings.chosen
            self._chosen = merged_edits(self.edits.accepted(), actions, actions)
        return self._chosen

    def _follow_choice(self) -> None:
        self._chosen = None
        self._settled.start()

    def _show_choice(self) -> None:
        if (review := self._review) is not None:
            edits = self._chosen_edits()
            self.diff.show_edits(review.original, edits)
            self.refresh()
            self.chosen.emit(review.original, apply_edits(review.original, edits))

    def _apply(self) -> None:
        if (review := self._review) is not None and review.anchor.apply(self._chosen_edits()):
            self.discard()
            self._taken(review, "Applied. One Undo takes all of it back.")

    def _copy(self) -> None:
        if (review := self._review) is not None:
            copy_text(apply_edits(review.original, self._chosen_edits()))
            self._taken(review, "Copied, with the changes that you chose.")

    def _taken(self, review: _Review, message: str) -> None:
        self.announced.emit(message)
        if review.proposal.is_for_posting:
            self.anonymized.emit()
