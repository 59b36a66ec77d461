"""The main window: it lays out the panels and joins them to the workers."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from ownhand.models.catalogue import catalogue, locate, lookup
from ownhand_desktop import requests
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.models_dialog import ModelsDialog
from ownhand_desktop.notice import Notice
from ownhand_desktop.profiles.panel import ProfilePanel
from ownhand_desktop.review.controller import ReviewController
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.widgets import action, confirm
from ownhand_desktop.worker import Worker

_STATUS_MILLISECONDS = 8000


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
        self.revising = ReviewController(self.editor, self.review, self.worker)
        self.rewrite_action = self.revising.rewrite_action
        self.anonymize_action = self.revising.anonymize_action
        self.cancel_button = self.revising.cancel_button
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
        for widget in self.revising.status_widgets:
            self.statusBar().addPermanentWidget(widget)
            widget.hide()

    def _add_actions(self) -> None:
        toolbar = self.addToolBar("Actions")
        toolbar.setMovable(False)
        toolbar.toggleViewAction().setVisible(False)
        toolbar.setStyleSheet("QToolButton { padding: 5px 9px; }")

        self.revising.fill(toolbar)
        toolbar.addSeparator()
        self.undo_action = action(self, "Undo", "Ctrl+Z", self.editor.undo)
        self.copy_action = action(self, "Copy draft", "Ctrl+Shift+C", self._copy)
        toolbar.addActions([self.undo_action, self.copy_action])
        toolbar.addSeparator()
        toolbar.addAction(action(self, "Models…", "Ctrl+M", self.models.show))
        self.undo_action.setEnabled(False)

    def _connect(self) -> None:
        self.editor.undoAvailable.connect(self.undo_action.setEnabled)
        self.revising.started.connect(self.notice.hide)
        self.revising.started.connect(self.statusBar().clearMessage)
        self.profiles.changed.connect(self._prepare)
        self.models.installed.connect(self._reload_models)
        for announcement in (self.profiles.announced, self.review.announced):
            announcement.connect(self._announce)
        for failure in (self.profiles.failed, self._suggester.failed, self.revising.failed):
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
        self._suggester.profile = self.revising.profile = self.profiles.profile
        self.editor.dismiss()
        # What fails here fails again, and is reported, when the user asks for it.
        self.worker.submit(requests.Prepare(self.profiles.profile))

    def _copy(self) -> None:
        copy_text(self.editor.text())
        is_pending = self.review.isVisible()
        self._announce(
            "Copied the draft" + (", without the changes under review." if is_pending else ".")
        )
