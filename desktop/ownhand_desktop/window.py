"""The main window. It makes the session and its views, and gives each its place."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QLabel,
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from ownhand_desktop import menus
from ownhand_desktop.anywhere.controller import Anywhere
from ownhand_desktop.compare.controller import CompareController
from ownhand_desktop.drafts.controller import PRIVATE_LOSS, Drafts
from ownhand_desktop.drafts.listing import DraftList
from ownhand_desktop.drafts.status import DraftStatus
from ownhand_desktop.editor.page import DraftPage
from ownhand_desktop.editor.word_count import WordCount
from ownhand_desktop.message_bar import MessageBar
from ownhand_desktop.models_dialog import ModelsDialog
from ownhand_desktop.models_offer import ModelsOffer
from ownhand_desktop.privatize.controller import PrivatizeController
from ownhand_desktop.profiles.page import SamplesPage
from ownhand_desktop.recovery import Recovery
from ownhand_desktop.requests import Preload, UseDevice, UseServer
from ownhand_desktop.review.commands import ReviewCommands
from ownhand_desktop.session import Session
from ownhand_desktop.settings.dialog import SettingsDialog
from ownhand_desktop.settings.theme import application_theme
from ownhand_desktop.side_panel import SidePanel
from ownhand_desktop.toolbar import Toolbar
from ownhand_desktop.welcome import Welcome
from ownhand_desktop.widgets import action, confirm, fill_menu, row, set_look

_STATUS_MILLISECONDS = 8000
_THREE_COLUMNS = 1200
_UNSAVED = "The draft could not be saved. Copy it first, or its latest changes will be gone."


class Window(QMainWindow):
    closed = Signal()
    """For good, and not to the tray."""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Ownhand")
        self.session = session = Session(self)
        self._obey("theme")
        self._may_discard_draft = self._is_closing = self._is_short_of_room = False
        self.page, self.samples = DraftPage(session), SamplesPage(session)
        self.side, self.message_bar = SidePanel(session), MessageBar(session)
        self.drafts, self.recovery = Drafts(session), Recovery(session)
        self.draft_list = DraftList(session, self.drafts)
        self.anywhere = Anywhere(session, self.drafts)
        self.commands = ReviewCommands(session, self.page.editor)
        self.models = ModelsDialog(self, session.workers.downloader)
        self.comparing = CompareController(session)
        self.privatizing = PrivatizeController(session, self.models.show)
        self.welcome = Welcome(session, self.drafts, self._suggest)
        self.list_action = action(self, "Drafts", "F9", self._show_list)
        self.list_action.setCheckable(True)
        self.list_action.setChecked(True)
        self.toolbar = Toolbar(
            session,
            self.commands,
            [self.samples.action, self.samples.managing.new],
            self.list_action,
            self.side.insight.action,
        )
        self.status, self.device = DraftStatus(session, self.drafts.unlock), QLabel()
        self.device.setToolTip("Where the models run")
        self._pages = QStackedWidget()
        offer = ModelsOffer(session, self.models)
        self.page.suggesting.model_needed.connect(offer.offer_for_continue)
        self._lay_out()
        self._add_menus()
        self._connect()
        self._show_page()
        # From the event loop, so that the window is up before anything slow begins.
        QTimer.singleShot(0, self, self._open_store)

    def closeEvent(self, event: QCloseEvent) -> None:
        autosave = self.session.autosave
        is_leaving = (
            isinstance(app := QApplication.instance(), QApplication) and app.isSavingSession()
        )
        # Only the window's own close button is spontaneous. Quit is not.
        if event.spontaneous() and self.session.choices["tray"] == "on" and not is_leaving:
            event.ignore()
            self.drafts.put_away(self.hide)
            return
        if not self._may_discard_draft and (self.drafts.has_private_text or not autosave.is_saved):
            event.ignore()
            if autosave.is_saved or autosave.problem:
                question = PRIVATE_LOSS if autosave.is_saved else _UNSAVED
                confirm(self, question, "Discard and quit", self.discard_and_close)
            else:
                self._is_closing = True
                self.session.runner.cancel()
                autosave.save()
            return
        self.session.choices.keep_layout("window", self.saveGeometry())
        for shown in (self, *self.findChildren(QDialog)):
            shown.hide()
        self.anywhere.stop()
        self.session.close()
        event.accept()
        self.closed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room(not self.side.isHidden())

    def discard_and_close(self) -> None:
        self._may_discard_draft = True
        self.close()

    def _go_on_closing(self) -> None:
        autosave = self.session.autosave
        if self._is_closing and (autosave.is_saved or autosave.problem):
            self._is_closing = False
            self.close()

    def _lay_out(self) -> None:
        writing = QFrame()
        set_look(writing, "page")
        for page in (writing, self.samples):
            self._pages.addWidget(page)
        columns = row(self.draft_list, self._pages, self.side)
        on_page, whole = QVBoxLayout(writing), QVBoxLayout(centre := QWidget())
        on_page.addWidget(self.welcome)
        on_page.addWidget(self.page, 1)
        whole.addWidget(self.message_bar)
        whole.addWidget(self.comparing.splitting)
        whole.addLayout(columns, 1)
        for layout in (columns, on_page, whole):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self.setCentralWidget(centre)
        self.addToolBar(self.toolbar)
        if not self.restoreGeometry(self.session.choices.layout_of("window")):
            self.resize(1280, 780)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.models.status_button)
        self.models.status_button.hide()
        for text in (self.status, WordCount(self.page.editor), self.device):
            text.setContentsMargins(8, 2, 8, 2)
            self.statusBar().addPermanentWidget(text)

    def _add_menus(self) -> None:
        page, commands, choices = self.page, self.commands, self.session.choices
        parts = choices, self.models, self.anywhere.keys, self.session.workers.reader
        settings = action(self, "Settings…", "Ctrl+,", lambda: SettingsDialog(self, *parts))
        models = action(self, "Models…", "Ctrl+M", self.models.show)
        search = action(self, "Search the drafts", "Ctrl+Shift+F", self._search)
        about = action(self, "About", "", lambda: menus.about(self))
        groups = {
            "&Draft": [*self.drafts.menu_groups, [action(self, "Quit", "Ctrl+Q", self.close)]],
            "&Edit": [*menus.editing(page.editor), [commands.copy], page.find_bar.menu_actions],
            "&View": [menus.zooming(choices), [self.list_action, search]],
            "&Text": [
                commands.starting,
                page.suggesting.menu_actions,
                commands.options,
                [self.privatizing.action],
            ],
            "&Review": [page.view_actions, page.mark_actions, commands.ending],
            "St&yle": [[self.side.insight.action], self.comparing.menu_actions],
            "&Profile": self.samples.menu_groups,
            "&Settings": [
                [settings, models],
                [self.recovery.passphrase_action, self.recovery.action],
            ],
            "&Help": [[self.welcome.action, about]],
        }
        for title, actions in groups.items():
            fill_menu(self.menuBar().addMenu(title), actions)

    def _connect(self) -> None:
        session = self.session
        session.choices.changed.connect(self._obey)
        session.page_changed.connect(self._show_page)
        session.messages.announced.connect(
            lambda news: self.statusBar().showMessage(news, _STATUS_MILLISECONDS)
        )
        session.autosave.changed.connect(self._go_on_closing)
        session.workers.engine.noticed.connect(self._note_fallback)
        session.models_changed.connect(self._show_device)
        self.side.toggling.connect(self._make_room)
        self.page.editor.file_dropped.connect(self.drafts.open_file)

    def _show_page(self) -> None:
        is_samples, policy = self.session.page == "samples", QSizePolicy.Policy
        self._pages.setCurrentIndex(is_samples)
        # Even out of sight, its width would keep the window from being made narrow.
        across = policy.Preferred if is_samples else policy.Ignored
        self.samples.setSizePolicy(across, policy.Preferred)
        (self.samples if is_samples else self.page.editor).setFocus()

    def _show_list(self) -> None:
        self.draft_list.setVisible(self.list_action.isChecked())

    def _search(self) -> None:
        if not self.list_action.isChecked():
            self.list_action.trigger()
        self.draft_list.search.setFocus()
        self.draft_list.search.selectAll()

    def _make_room(self, is_opening: bool) -> None:
        """In a narrow window the drafts give way to the side panel."""
        is_short = self.width() < _THREE_COLUMNS and is_opening
        if is_short != self._is_short_of_room and is_short == self.list_action.isChecked():
            self.list_action.trigger()
            self._is_short_of_room = is_short

    def _suggest(self) -> None:
        self.page.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.page.editor.typed.emit()

    def _obey(self, name: str) -> None:
        session = self.session
        if name == "theme":
            application_theme().choose(session.choices[name])
        elif name == "server":
            session.workers.engine.submit(UseServer(session.choices.server))
        elif name == "device":
            request = UseDevice(session.choices[name])
            session.workers.engine.submit(request, self.device.setText, session.messages.tell)

    def _note_fallback(self, message: str) -> None:
        self.session.messages.tell(message)
        self._show_device()

    def _show_device(self) -> None:
        self.session.workers.engine.submit(UseDevice(None), self.device.setText)

    def _open_store(self) -> None:
        self._obey("device")
        self._obey("server")
        self.session.workers.reader.submit(Preload())
        self.drafts.resume()
        self.session.profiles.reload()
        self.anywhere.start()
