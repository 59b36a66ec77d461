"""The review panel."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ownhand.text.edits import apply_edits
from ownhand.text.revision import Revision
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.editor.anchor import Anchor
from ownhand_desktop.review.diff_view import DiffView
from ownhand_desktop.review.edit_list import EditList
from ownhand_desktop.widgets import button, label, row

_STALE = "You have changed this text since, so these edits no longer fit. Run it again."


class ReviewPanel(QWidget):
    announced = Signal(str)
    taken = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._under_review: tuple[str, Revision, Anchor] | None = None
        self.heading, self.notes = label(is_heading=True), label()
        self.diff, self.edits = DiffView(), EditList()
        self.apply_button = button("&Apply", self._apply)
        self.copy_button = button("Copy &result", self._copy)
        self.edits.choice_changed.connect(self._show_choice)
        layout = QVBoxLayout(self)
        layout.addWidget(self.heading)
        layout.addWidget(self.diff, 4)
        layout.addWidget(self.edits, 5)
        layout.addLayout(
            row(
                button("Accept all", lambda: self.edits.set_all(is_accepted=True)),
                button("Reject all", lambda: self.edits.set_all(is_accepted=False)),
            )
        )
        layout.addWidget(self.notes)
        layout.addLayout(row(self.apply_button, self.copy_button, button("Close", self.discard)))
        self.setMinimumWidth(320)
        self.hide()

    def review(self, title: str, revision: Revision, anchor: Anchor) -> None:
        self._under_review = title, revision, anchor
        self.edits.show_revision(revision)
        self._show_choice()
        self.show()

    def discard(self) -> None:
        self._under_review = None
        self.hide()

    def refresh(self) -> None:
        """Call when the draft changes."""
        if self._under_review is None:
            return
        title, revision, anchor = self._under_review
        accepted, is_intact = len(self.edits.accepted()), anchor.is_intact()
        count = (
            f"{accepted} of {len(revision.edits)} changes"
            if revision.edits
            else "nothing to change"
        )
        self.heading.setText(f"{title}: {count}")
        notes = [str(note) for note in (revision.verdict, *revision.notes) if note]
        self.notes.setText("\n\n".join(notes) if is_intact else _STALE)
        self.apply_button.setEnabled(is_intact and accepted > 0)
        self.copy_button.setEnabled(is_intact)

    def _show_choice(self) -> None:
        if self._under_review is not None:
            self.diff.show_edits(self._under_review[1].original, self.edits.accepted())
            self.refresh()

    def _apply(self) -> None:
        if self._under_review is not None and self._under_review[2].apply(self.edits.accepted()):
            title = self._under_review[0]
            self.discard()
            self.announced.emit("Applied. One Undo takes all of it back.")
            self.taken.emit(title)

    def _copy(self) -> None:
        if self._under_review is not None:
            result = apply_edits(self._under_review[1].original, self.edits.accepted())
            copy_text(result)
            self.announced.emit("Copied, with the changes that are ticked.")
            self.taken.emit(self._under_review[0])
