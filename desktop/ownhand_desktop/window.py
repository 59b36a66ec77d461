"""The main window: it lays out the panels and joins them to the workers."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QMainWindow,
    QProgressBar,
    QSlider,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from ownhand.errors import OwnhandError
from ownhand.models.catalogue import catalogue, locate, lookup
from ownhand.revise.settings import DEFAULT_STRENGTH, Settings
from ownhand.text.edits import Span
from ownhand.text.revision import Revision
from ownhand_desktop import requests
from ownhand_desktop.editor.anchor import Anchor
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.models_dialog import ModelsDialog
from ownhand_desktop.notice import Notice
from ownhand_desktop.profiles.panel import ProfilePanel
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.widgets import button, confirm
from ownhand_desktop.worker import Worker

_STATUS_MILLISECONDS = 8000
_STRENGTH_STEPS = 10


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Ownhand")
        self.resize(1180, 720)
        self.worker = Worker(self)
        # A stalled connection must not hold up suggestions, so downloads have their own thread.
        self._downloader = Worker(self)
        self._may_discard_draft = False
        self.editor, self.notice = Editor(), Notice()
        self.profiles, self.review = ProfilePanel(self.worker), ReviewPanel()
        self.models = ModelsDialog(self, self._downloader)
        self._suggester = Suggester(self.editor, self.worker)
        self._lay_out()
        self._add_actions()
        self._connect()
        self._check_models()
        self.editor.setFocus()
        # From the event loop, so that the window is up before anything slow begins.
        QTimer.singleShot(0, self, self.profiles.reload)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.editor.text().strip() and not self._may_discard_draft:
            event.ignore()
            question = "Ownhand does not keep drafts. Copy yours first, or it will be gone."
            confirm(self, question, "Discard and quit", self.discard_and_close)
            return
        self.hide()
        self.models.hide()
        self.worker.stop()
        self._downloader.stop()
        event.accept()

    def discard_and_close(self) -> None:
        self._may_discard_draft = True
        self.close()

    def _lay_out(self) -> None:
        middle = QWidget()
        column = QVBoxLayout(middle)
        column.addWidget(self.notice)
        column.addWidget(self.editor, 1)
        splitter = QSplitter(childrenCollapsible=False)
        for widget in (self.profiles, middle, self.review):
            splitter.addWidget(widget)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([230, 530, 420])
        self.setCentralWidget(splitter)
        self._progress = QProgressBar()
        self._progress.setMaximumWidth(200)
        self.cancel_button = button("Cancel", self._stop_revising)
        for widget in (self._progress, self.cancel_button):
            self.statusBar().addPermanentWidget(widget)
            widget.hide()

    def _add_actions(self) -> None:
        toolbar = self.addToolBar("Actions")
        toolbar.setMovable(False)
        toolbar.toggleViewAction().setVisible(False)
        toolbar.setStyleSheet("QToolButton { padding: 5px 9px; }")

        def action(text: str, keys: str, tip: str, run: Callable[[], object]) -> QAction:
            made = QAction(text, self, shortcut=QKeySequence(keys), toolTip=f"{tip} ({keys})")
            made.triggered.connect(lambda: run())
            toolbar.addAction(made)
            return made

        self.rewrite_action = action(
            "Rewrite in my voice",
            "Ctrl+R",
            "Rewrite the selection, or the whole draft",
            self._rewrite,
        )
        self.anonymize_action = action(
            "Anonymize",
            "Ctrl+Shift+A",
            "Move the whole draft away from your style",
            self._anonymize,
        )
        self._strength = QSlider(Qt.Orientation.Horizontal)
        self._strength.setRange(1, _STRENGTH_STEPS)
        self._strength.setPageStep(1)
        self._strength.setValue(round(DEFAULT_STRENGTH * _STRENGTH_STEPS))
        self._strength.setFixedWidth(110)
        self._strength.setAccessibleName("Strength")
        toolbar.addWidget(QLabel("Strength", margin=8))
        toolbar.addWidget(self._strength)
        toolbar.addSeparator()
        self.undo_action = action("Undo", "Ctrl+Z", "Take back the last change", self.editor.undo)
        self.copy_action = action("Copy draft", "Ctrl+Shift+C", "Copy the whole draft", self._copy)
        toolbar.addSeparator()
        action("Models…", "Ctrl+M", "Download or import models", self.models.show)
        self.undo_action.setEnabled(False)

    def _connect(self) -> None:
        self.editor.undoAvailable.connect(self.undo_action.setEnabled)
        self.editor.textChanged.connect(self.review.refresh)
        self.profiles.changed.connect(self._prepare)
        self.models.installed.connect(self._reload_models)
        for announcement in (self.profiles.announced, self.review.announced):
            announcement.connect(self._announce)
        for failure in (self.profiles.failed, self._suggester.failed):
            failure.connect(self.notice.tell)

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _STATUS_MILLISECONDS)

    def _check_models(self) -> None:
        self._suggester.is_enabled = locate(lookup("suggest")) is not None
        missing = [model for model in catalogue().values() if not locate(model)]
        if missing:
            lines = [f"{model.purpose} needs a download of {model.size_text}." for model in missing]
            self.notice.tell(" ".join([*lines, "See Models; everything else works without."]))
        else:
            self.notice.hide()

    def _reload_models(self) -> None:
        self.worker.submit(requests.ReloadModels())
        self._check_models()
        self._prepare()

    def _prepare(self) -> None:
        self._suggester.profile = self.profiles.profile
        self.editor.dismiss()
        # What fails here fails again, and is reported, when the user asks for it.
        self.worker.submit(requests.Prepare(self.profiles.profile))

    def _rewrite(self) -> None:
        if self.profiles.profile is None:
            self.notice.tell(
                "To rewrite in your voice, first add some of your writing on the left."
            )
            return
        selection = self.editor.selection()
        self._revise("Rewrite", selection if selection.start < selection.end else None)

    def _anonymize(self) -> None:
        """Always the whole draft: a forgotten selection must not leave the rest as it was."""
        self._revise("Anonymize", None)

    def _revise(self, title: str, selection: Span | None) -> None:
        draft = self.editor.text()
        selection = selection or Span(0, len(draft))
        paragraphs = _paragraphs_around(draft, selection)
        anchor = Anchor(self.editor.document(), paragraphs)
        settings = Settings(strength=self._strength.value() / _STRENGTH_STEPS)
        request = requests.Revise(
            title == "Anonymize", self.profiles.profile, draft, paragraphs, selection, settings
        )

        def show(revision: Revision) -> None:
            self._stop_revising()
            self.review.review(title, revision, anchor)

        def report(error: OwnhandError) -> None:
            self._stop_revising()
            self.notice.tell(error)

        self.notice.hide()
        self.statusBar().clearMessage()
        self.review.discard()
        self.worker.submit(request, show, report, self._progress.setValue)
        self._progress.setValue(0)
        self._progress.show()
        self.cancel_button.show()

    def _stop_revising(self) -> None:
        self.worker.cancel_lane(requests.Revise.lane)
        self._progress.hide()
        self.cancel_button.hide()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.editor.text())
        is_pending = self.review.isVisible()
        self._announce(
            "Copied the draft" + (", without the changes under review." if is_pending else ".")
        )


def _paragraphs_around(text: str, span: Span) -> Span:
    """The rules need whole sentences, wherever a selection begins and ends."""
    before, after = text.rfind("\n\n", 0, span.start), text.find("\n\n", span.end)
    return Span(0 if before < 0 else before + 2, len(text) if after < 0 else after)
