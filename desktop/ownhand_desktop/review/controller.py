"""Runs Rewrite, Anonymize and Check, and hands the result to the review panel."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLabel, QProgressBar, QSlider, QToolBar

from ownhand.errors import OwnhandError
from ownhand.revise.settings import DEFAULT_STRENGTH, Settings
from ownhand.text.edits import Span
from ownhand_desktop.editor.anchor import Anchor
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.review.requests import Anonymize, Proposal, Propose, Rewrite
from ownhand_desktop.widgets import action, button
from ownhand_desktop.worker import Worker

_STRENGTH_STEPS = 10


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
        self.menu_actions = [self.rewrite_action, self.anonymize_action, self.check_action]
        self._strength = QSlider(Qt.Orientation.Horizontal)
        self._strength.setRange(1, _STRENGTH_STEPS)
        self._strength.setPageStep(1)
        self._strength.setValue(round(DEFAULT_STRENGTH * _STRENGTH_STEPS))
        self._strength.setFixedWidth(110)
        self._strength.setAccessibleName("Strength")
        self._progress = QProgressBar()
        self._progress.setMaximumWidth(200)
        self.cancel_button = button("Cancel", self._stop)
        self.status_widgets = (self._progress, self.cancel_button)
        editor.textChanged.connect(panel.refresh)

    def fill(self, toolbar: QToolBar) -> None:
        toolbar.addActions([self.rewrite_action, self.anonymize_action])
        toolbar.addWidget(QLabel("Strength", margin=8))
        toolbar.addWidget(self._strength)

    def reset(self) -> None:
        """Stop the job, and forget its result. Called when another draft is opened."""
        self._stop()
        self._panel.discard()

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
        request = Rewrite(self.profile, draft, paragraphs, selection, self._settings)
        self._propose("Rewrite", request, paragraphs)

    def _anonymize(self) -> None:
        self._prepare_post("Anonymize", self._settings)

    def _check(self) -> None:
        self._prepare_post("Check", None)

    def _prepare_post(self, title: str, settings: Settings | None) -> None:
        """Always the whole draft: a forgotten selection must not leave the rest as it was."""
        draft = self._editor.text()
        self._propose(title, Anonymize(self.profile, draft, settings), Span(0, len(draft)))

    @property
    def _settings(self) -> Settings:
        return Settings(strength=self._strength.value() / _STRENGTH_STEPS)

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

        self.started.emit()
        self._panel.discard()
        self._worker.submit(request, show, report, self._progress.setValue)
        self._progress.setValue(0)
        self._progress.show()
        self.cancel_button.show()

    def _stop(self) -> None:
        self._worker.cancel_lane(Propose.lane)
        self._progress.hide()
        self.cancel_button.hide()


def _paragraphs_around(text: str, span: Span) -> Span:
    """The rules need whole sentences, wherever a selection begins and ends."""
    before, after = text.rfind("\n\n", 0, span.start), text.find("\n\n", span.end)
    return Span(0 if before < 0 else before + 2, len(text) if after < 0 else after)
