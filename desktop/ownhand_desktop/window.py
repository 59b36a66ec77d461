"""The main window: it lays out the panels and joins them to the workers."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QSplitter, QVBoxLayout, QWidget

from ownhand.models.catalogue import locate, lookup
from ownhand_desktop import menus, requests
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.compare.controller import CompareController
from ownhand_desktop.drafts.controller import PRIVATE_LOSS, Drafts
from ownhand_desktop.editor.commands import SuggestionCommands
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.find_bar import FindBar
from ownhand_desktop.editor.requests import LearnVoice
from ownhand_desktop.editor.spelling import Spelling
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.editor.word_count import WordCount
from ownhand_desktop.insight.controller import InsightController
from ownhand_desktop.models_dialog import ModelsDialog
from ownhand_desktop.notice import Notice
from ownhand_desktop.privatize.controller import PrivatizeController
from ownhand_desktop.profiles.panel import ProfilePanel
from ownhand_desktop.recovery import Recovery
from ownhand_desktop.review.controller import ReviewController
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.risk.controller import RiskController
from ownhand_desktop.settings.choices import Choices
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.welcome import Welcome
from ownhand_desktop.widgets import action, confirm
from ownhand_desktop.worker import Worker

_STATUS_MILLISECONDS = 8000
_THREE_COLUMNS, _FOUR_COLUMNS = 1150, 1400
_UNSAVED = "The draft could not be saved. Copy it first, or its latest changes will be gone."


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Ownhand")
        self.choices, self.theme = Choices(self), application_theme()
        self._obey("theme")
        self.worker = Worker(self)
        # Neither a model that is loading nor a slow file or connection may hold up a save.
        self.suggesting, self.store_worker, reader, downloader = (
            Worker(self, self.worker.backend) for _ in range(4)
        )
        self.workers = [self.worker, self.suggesting, reader, downloader, self.store_worker]
        self._may_discard_draft = self._is_closing = self._is_short_of_room = False
        self.editor, self.notice, self.models_notice = Editor(), Notice(), Notice()
        self.find_bar, self.word_count = FindBar(self.editor), WordCount(self.editor)
        self.device = QLabel()
        self.device.setToolTip("Where the models run")
        self.drafts = Drafts(self, self.editor, self.store_worker)
        self.recovery = Recovery(self, self.store_worker)
        self.profiles = ProfilePanel(self.worker, self.store_worker, reader)
        self.insight = InsightController(self, self.editor, self.worker)
        self.comparing = CompareController(self, self.editor, self.worker, self.profiles.keeper)
        self.review = ReviewPanel(self.insight.drift_note)
        self.models = ModelsDialog(self, downloader)
        self.suggester = Suggester(self.editor, self.suggesting)
        self.spelling = Spelling(self.editor, self.suggester, reader)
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
        self.undo_action = action(self, "Undo", "Ctrl+Z", self.editor.undo)
        self.copy_action = action(self, "Copy draft", "Ctrl+Shift+C", self._copy)
        jobs = {
            "anonymize": self.anonymize_action.trigger,
            "suggest": self.editor.typed.emit,
            "rewrite": self.rewrite_action.trigger,
        }
        self.profiles_action = action(self, "Profiles", "F9", self._show_profiles)
        self.profiles_action.setCheckable(True)
        self.profiles_action.setChecked(True)
        self.welcome = Welcome(self.choices, self.profiles.keeper, self.drafts, jobs)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._lay_out()
        menus.add_menus(self)
        menus.add_toolbar(self)
        self._connect()
        self._check_models()
        self._obey("zoom")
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
        self.choices.keep_layout("window", self.saveGeometry())
        self.choices.keep_layout("columns", self._splitter.saveState())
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
        column.addWidget(self.welcome)
        column.addWidget(self.editor, 1)
        column.addWidget(self.find_bar)
        column.addWidget(self.risk.panel)
        splitter = self._splitter
        for widget in (self.profiles, middle, self.review):
            splitter.addWidget(widget)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([240, 520, 420])
        splitter.restoreState(self.choices.layout_of("columns"))
        page = QVBoxLayout(centre := QWidget())
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(2)
        notices = self.models_notice, self.notice, status.warning, self.recovery.notice
        for notice in (*notices, self.drafts.offer, *self.comparing.notices, status.private_banner):
            page.addWidget(notice)
        page.addWidget(splitter, 1)
        self.setCentralWidget(centre)
        if not self.restoreGeometry(self.choices.layout_of("window")):
            self.resize(1180, 720)
        for widget in (*self.revising.status_widgets, self.models.status_button):
            self.statusBar().addPermanentWidget(widget)
            widget.hide()
        for text in (status.state, self.word_count, self.device):
            text.setContentsMargins(8, 0, 8, 0)
            self.statusBar().addPermanentWidget(text)

    def _connect(self) -> None:
        drafts, keeper = self.drafts, self.profiles.keeper
        self.choices.changed.connect(self._obey)
        for signal in (self.insight.action.toggled, self.revising.checked, self.review.closed):
            signal.connect(self._make_room)
        self.worker.noticed.connect(self._note_fallback)
        self.welcome.import_wanted.connect(self.profiles.adding.files_action.trigger)
        self.models.failed.connect(self._offer_retry)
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

    def _show_profiles(self) -> None:
        self.profiles.setVisible(self.profiles_action.isChecked())
        # At once, or the window would widen for a panel that opens in the same click.
        self._splitter.refresh()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _make_room(self) -> None:
        """In a narrow window the profiles give way to Insight, and to the review of a post."""
        needed = _THREE_COLUMNS if self.review.is_for_posting else 0
        is_short = self.width() < (_FOUR_COLUMNS if self.insight.action.isChecked() else needed)
        if is_short != self._is_short_of_room:
            self._is_short_of_room = is_short
            self.profiles_action.setChecked(not is_short)
            self._show_profiles()

    def _obey(self, name: str) -> None:
        value = self.choices[name]
        if name == "theme":
            self.theme.choose(value)
        elif name == "zoom":
            self.editor.set_zoom(int(value) / 100)
        elif name == "spelling":
            self.spelling.turn(is_on=value == "on")
        elif name == "device":
            self.worker.submit(requests.UseDevice(value), self.device.setText, self.notice.tell)
        elif name == "suggestions":
            self._check_suggestions()
            self._follow_voice()

    def _note_fallback(self, message: str) -> None:
        self.notice.tell(message)
        self.worker.submit(requests.UseDevice(None), self.device.setText)

    def _open_store(self) -> None:
        self._obey("device")
        self._obey("spelling")
        self.drafts.resume()
        self.profiles.reload()

    def _announce(self, message: str) -> None:
        self.statusBar().showMessage(message, _STATUS_MILLISECONDS)

    def _check_suggestions(self) -> None:
        wanted = self.choices["suggestions"]
        self.suggester.is_on = wanted != "off"
        self.suggester.has_model = wanted == "all" and locate(lookup("suggest")) is not None

    def _offer_retry(self, problem: str) -> None:
        self.models_notice.offer(problem, "Models…", self.models.show)

    def _check_models(self) -> None:
        self._check_suggestions()
        if missing := self.models.missing():
            size = sum(model.size for model in missing) / 1e6
            message = (
                f"The full strength of suggestions, Rewrite and Anonymize needs {size:.0f} MB "
                "of models. You can work while they download."
            )
            self.models_notice.offer(message, "Download", self.models.download_missing)
        else:
            self.models_notice.hide()

    def _reload_models(self) -> None:
        self.worker.submit(requests.ReloadModels())
        self._check_models()
        self._prepare()
        self.profiles.learn()
        self.privatizing.dialog.refresh()

    def _begin_draft(self) -> None:
        self.find_bar.reset()
        self.spelling.reset()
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
