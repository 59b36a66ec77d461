"""The main window: it lays out the panels and joins them to the workers."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QVBoxLayout, QWidget

from ownhand.models.catalogue import essentials, locate, lookup
from ownhand_desktop import requests
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.compare.controller import CompareController
from ownhand_desktop.drafts.controller import PRIVATE_LOSS, Drafts
from ownhand_desktop.editor.commands import SuggestionCommands
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.requests import LearnVoice
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.insight.controller import InsightController
from ownhand_desktop.models_dialog import ModelsDialog
from ownhand_desktop.notice import Notice
from ownhand_desktop.privatize.controller import PrivatizeController
from ownhand_desktop.profiles.panel import ProfilePanel
from ownhand_desktop.recovery import Recovery
from ownhand_desktop.review.controller import ReviewController
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.risk.controller import RiskController
from ownhand_desktop.widgets import action, confirm, fill_menu
from ownhand_desktop.worker import Worker

_STATUS_MILLISECONDS = 8000
_UNSAVED = "The draft could not be saved. Copy it first, or its latest changes will be gone."


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Ownhand")
        self.resize(1180, 720)
        self.worker = Worker(self)
        # Neither a model that is loading nor a slow file or connection may hold up a save.
        self.store_worker, reader, downloader = (Worker(self, self.worker.vault) for _ in range(3))
        self.workers = [self.worker, reader, downloader, self.store_worker]
        self._may_discard_draft = self._is_closing = False
        self.editor, self.notice = Editor(), Notice()
        self.drafts = Drafts(self, self.editor, self.store_worker)
        self.recovery = Recovery(self, self.store_worker)
        self.profiles = ProfilePanel(self.worker, self.store_worker, reader)
        self.insight = InsightController(self, self.editor, self.worker)
        self.comparing = CompareController(self, self.editor, self.worker, self.profiles.keeper)
        self.review = ReviewPanel(self.insight.drift_note)
        self.models = ModelsDialog(self, downloader)
        self.suggester = Suggester(self.editor, self.worker)
        self.commands = SuggestionCommands(
            self.editor, self.suggester, self.worker, self.profiles.keeper
        )
        self.revising = ReviewController(self.editor, self.review, self.worker)
        self.risk = RiskController(self.editor, self.review, self.worker, self.profiles.keeper)
        self.privatizing = PrivatizeController(
            self, self.editor, self.worker, lambda: self.drafts.autosave.draft.key
        )
        self.rewrite_action = self.revising.rewrite_action
        self.anonymize_action = self.revising.anonymize_action
        self.cancel_button = self.revising.cancel_button
        self._lay_out()
        self._add_actions()
        self._connect()
        self._check_models()
        self.editor.setFocus()
        # From the event loop, so that the window is up before anything slow begins.
        QTimer.singleShot(0, self, self._open_store)

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def closeEvent(self, event: QCloseEvent) -> None:
        autosave = self.drafts.autosave
        if not self._may_discard_draft and (self.drafts.has_private_text or not autosave.is_saved):
            event.ignore()
            if autosave.is_saved or autosave.problem:
                question = PRIVATE_LOSS if autosave.is_saved else _UNSAVED
                confirm(self, question, "Discard and quit", self.discard_and_close)
            else:
                self._is_closing = True
                autosave.save()
            return
        self.hide()
        self.models.hide()
        self.comparing.dialog.hide()
        self.privatizing.dialog.hide()
        autosave.finish()
        for worker in self.workers:
            worker.stop()
        event.accept()

    def discard_and_close(self) -> None:
        self._may_discard_draft = True
        self.close()

    def _go_on_closing(self) -> None:
        autosave = self.drafts.autosave
        if self._is_closing and (autosave.is_saved or autosave.problem):
            self._is_closing = False
            self.close()

    def _lay_out(self) -> None:
        status, middle = self.drafts.status, QWidget()
        column = QVBoxLayout(middle)
        notices = self.notice, status.warning, self.recovery.notice, self.drafts.offer
        for notice in (*notices, *self.comparing.notices):
            column.addWidget(notice)
        column.addWidget(status.private_banner)
        column.addWidget(self.editor, 1)
        column.addWidget(self.risk.panel)
        splitter = QSplitter(childrenCollapsible=False)
        for widget in (self.profiles, middle, self.review):
            splitter.addWidget(widget)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([240, 520, 420])
        self.setCentralWidget(splitter)
        for widget in self.revising.status_widgets:
            self.statusBar().addPermanentWidget(widget)
            widget.hide()
        self.statusBar().addPermanentWidget(status.state)

    def _add_actions(self) -> None:
        self.undo_action = action(self, "Undo", "Ctrl+Z", self.editor.undo)
        self.copy_action = action(self, "Copy draft", "Ctrl+Shift+C", self._copy)
        self.undo_action.setEnabled(False)
        models_action = action(self, "Models…", "Ctrl+M", self.models.show)
        menus = {
            "&Draft": [*self.drafts.menu_groups, [action(self, "Quit", "Ctrl+Q", self.close)]],
            "&Text": [
                self.revising.menu_actions,
                self.commands.menu_actions,
                [*self.revising.options.menu_actions, self.risk.terms_action],
                [self.privatizing.action],
                [self.undo_action, self.copy_action],
            ],
            "St&yle": [[self.insight.action], self.comparing.menu_actions],
            "&Profile": self.profiles.menu_groups,
            "&Settings": [[models_action, self.recovery.action]],
        }
        for title, groups in menus.items():
            fill_menu(self.menuBar().addMenu(title), groups)
        toolbar = self.addToolBar("Actions")
        toolbar.setMovable(False)
        toolbar.toggleViewAction().setVisible(False)
        toolbar.setStyleSheet("QToolButton { padding: 5px 9px; }")
        self.revising.fill(toolbar)
        toolbar.addSeparator()
        toolbar.addActions([self.undo_action, self.copy_action])
        toolbar.addSeparator()
        toolbar.addActions([self.drafts.private_action, self.insight.action])

    def _connect(self) -> None:
        drafts, keeper = self.drafts, self.profiles.keeper
        self.editor.undoAvailable.connect(self.undo_action.setEnabled)
        self.revising.started.connect(self.notice.hide)
        self.revising.started.connect(self.statusBar().clearMessage)
        self.profiles.changed.connect(self._prepare)
        self.models.installed.connect(self._reload_models)
        self.privatizing.models_wanted.connect(self.models.show)
        keeper.listed.connect(drafts.resume)
        drafts.unlocked.connect(self.profiles.reload)
        self.revising.checked.connect(self.risk.begin)
        self.review.chosen.connect(self.insight.show_rewrite)
        self.review.anonymized.connect(drafts.offer_purge)
        keeper.listed.connect(self.risk.follow_profiles)
        keeper.listed.connect(self._offer_blends)
        drafts.switched.connect(self._begin_draft)
        drafts.anonymize_wanted.connect(self.anonymize_action.trigger)
        drafts.autosave.changed.connect(self._go_on_closing)
        self.revising.options.blended.connect(self._follow_voice)
        options = self.revising.options
        for source in (keeper, self.review, options, self.commands, self.comparing, drafts):
            source.announced.connect(self._announce)
        for part in (keeper, self.suggester, self.commands, self.revising, self.comparing, drafts):
            part.failed.connect(self.notice.tell)

    def _open_store(self) -> None:
        self.drafts.resume()
        self.profiles.reload()

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _STATUS_MILLISECONDS)

    def _check_models(self) -> None:
        self.suggester.has_model = locate(lookup("suggest")) is not None
        missing = [model for model in essentials() if not locate(model)]
        if missing:
            size = sum(model.size for model in missing) / 1e6
            message = (
                f"The full strength of suggestions, Rewrite and Anonymize needs {size:.0f} MB "
                "of models. Everything else works without."
            )
            self.notice.offer(message, "Models…", self.models.show)
        else:
            self.notice.hide()

    def _reload_models(self) -> None:
        self.worker.submit(requests.ReloadModels())
        self._check_models()
        self._prepare()
        self.profiles.learn()
        self.privatizing.dialog.refresh()

    def _begin_draft(self) -> None:
        self.revising.reset()
        self.risk.reset()
        self.insight.reset()
        self.comparing.reset()
        self.privatizing.reset()
        self._prepare()

    def _prepare(self) -> None:
        profile = self.profiles.profile
        self.revising.profile = self.insight.profile = self.comparing.profile = profile
        self.risk.follow_profiles()
        self._offer_blends()
        self._follow_voice()
        if self.profiles.samples.count():
            self.recovery.remind()

    def _follow_voice(self) -> None:
        blend = self.revising.options.blend
        self.suggester.follow(LearnVoice(self.profiles.profile, blend, self.drafts.is_private))

    def _offer_blends(self) -> None:
        keeper = self.profiles.keeper
        self.revising.options.offer_profiles([n for n in keeper.names if n != keeper.profile])

    def _copy(self) -> None:
        copy_text(self.editor.text())
        is_pending = self.review.isVisible()
        self._announce(
            "Copied the draft" + (", without the changes under review." if is_pending else ".")
        )
