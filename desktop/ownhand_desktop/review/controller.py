"""Runs Rewrite, Rephrase, Anonymize and Check, and hands the result to the review panel."""

from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLabel, QProgressBar, QToolBar

from ownhand.errors import OwnhandError
from ownhand.revise.settings import Settings
from ownhand.text.edits import Span
from ownhand.text.sentences import sentences
from ownhand_desktop.editor.anchor import Anchor
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.review.options import Options
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.review.requests import Anonymize, Proposal, Propose, Rephrase, Rewrite
from ownhand_desktop.widgets import action, button
from ownhand_desktop.worker import Worker


class ReviewController(QObject):
    started = Signal()
    failed = Signal(str)
    checked = Signal(str)
    """This draft's content is under review."""

    def __init__(self, editor: Editor, panel: ReviewPanel, worker: Worker) -> None:
        super().__init__(editor)
        self.profile: str | None = None
        self._editor, self._panel, self._worker = editor, panel, worker
        self.rewrite_action = action(
            self,
            "Rewrite in my voice",
            "Ctrl+R",
            self._rewrite,
            "Rewrite the selection, or the whole draft",
        )
        self.rephrase_action = action(
            self,
            "Rephrase",
            "Ctrl+Shift+R",
            self._rephrase,
            "Other wordings of the selection, or of this sentence",
        )
        self.anonymize_action = action(
            self,
            "Anonymize",
            "Ctrl+Shift+A",
            self._anonymize,
            "Move the whole draft away from your style, and check its details",
        )
        self.check_action = action(
            self, "Check before posting", "Ctrl+Shift+L", self._check, "Leaves the style alone"
        )
        self.menu_actions = [
            self.rewrite_action,
            self.rephrase_action,
            self.anonymize_action,
            self.check_action,
        ]
        self.options, self._hurry = Options(editor), Event()
        self._progress = QProgressBar()
        self._progress.setMaximumWidth(200)
        self._progress.setAccessibleName("Revising")
        self.cancel_button = button("Cancel", self._stop)
        self.hurry_button = button("Review now", lambda: self._hurry.set())
        self.hurry_button.setToolTip("Stop searching, and show the changes found so far")
        self.status_widgets = (self._progress, self.hurry_button, self.cancel_button)
        editor.textChanged.connect(panel.refresh)

    def fill(self, toolbar: QToolBar) -> None:
        toolbar.addActions([self.rewrite_action, self.rephrase_action, self.anonymize_action])
        toolbar.addWidget(QLabel("Strength", margin=8))
        toolbar.addWidget(self.options.strength)

    def reset(self) -> None:
        """Stop the job, and forget its result. Called when another draft is opened."""
        self._stop()
        self._panel.discard()
        self.options.reset()

    def _rewrite(self) -> None:
        if self.profile is None:
            self.failed.emit(
                "To rewrite in your voice, first add some of your writing on the left."
            )
            return
        draft, selection = self._editor.text(), self._editor.selection()
        if selection.start == selection.end:
            selection = Span(0, len(draft))
        paragraphs = _paragraphs_around(draft, selection)
        request = Rewrite(
            self.profile, draft, paragraphs, selection, self._new_settings(), self.options.blend
        )
        self._propose("Rewrite", request, paragraphs)

    def _rephrase(self) -> None:
        draft, selection = self._editor.text(), self._editor.selection()
        found = sentences(draft)
        touched = [sentence for sentence in found if sentence.overlaps(selection)]
        touched = touched or [s for s in found if s.start <= selection.start][-1:] or found[:1]
        whole = Span(touched[0].start, touched[-1].end) if touched else selection
        chosen = whole if selection.start == selection.end else selection
        request = Rephrase(
            self.profile, draft, whole, chosen, self._new_settings(), self.options.blend
        )
        self._propose("Rephrase", request, whole)

    def _new_settings(self) -> Settings:
        self._hurry = Event()
        return self.options.settings(self._hurry)

    def _anonymize(self) -> None:
        self._prepare_post("Anonymize", self._new_settings())

    def _check(self) -> None:
        self._prepare_post("Check", None)

    def _prepare_post(self, title: str, settings: Settings | None) -> None:
        """Always the whole draft: a forgotten selection must not leave the rest as it was."""
        draft = self._editor.text()
        self._propose(title, Anonymize(self.profile, draft, settings), Span(0, len(draft)))

    def _propose(self, title: str, request: Propose, span: Span) -> None:
        anchor = Anchor(self._editor.document(), span)

        def show(proposal: Proposal) -> None:
            self._stop()
            self._panel.review(title, proposal, anchor)
            if proposal.is_for_posting:
                self.checked.emit(proposal.revision.original)

        def report(error: OwnhandError) -> None:
            self._stop()
            self.failed.emit(str(error))

        if not self._editor.text().strip():
            self.failed.emit("The draft is empty. Write or paste something first.")
            return
        self.started.emit()
        self._panel.discard()
        self._worker.submit(request, show, report, self._progress.setValue)
        self._progress.setValue(0)
        for widget in self.status_widgets:
            widget.show()

    def _stop(self) -> None:
        self._worker.cancel_lane(Propose.lane)
        for widget in self.status_widgets:
            widget.hide()


def _paragraphs_around(text: str, span: Span) -> Span:
    """The rules need whole sentences, wherever a selection begins and ends."""
    before, after = text.rfind("\n\n", 0, span.start), text.find("\n\n", span.end)
    return Span(0 if before < 0 else before + 2, len(text) if after < 0 else after)
