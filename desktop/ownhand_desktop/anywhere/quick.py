"""The small window: a text from another application, anonymized, and Enter to copy it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QVBoxLayout

from ownhand_desktop.clipboard import copy_text, read_text
from ownhand_desktop.drafts.controller import Drafts
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.messages import Topic
from ownhand_desktop.review.finishing import worries
from ownhand_desktop.review.marks import Legend, Marks
from ownhand_desktop.review.panel import RunStatus
from ownhand_desktop.review.verdict import Verdict
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import button, label, row, set_look

_NO_TEXT = "Select or copy some text in any application, then press {} again."
_ANY_KEY = "Select or copy some text in any application, then open this window again."
_SOURCE = "From {}. Read it before you copy: the wording may have changed. Ownhand saves nothing."


class QuickWindow(QDialog):
    """It shows the session's own review, so the main window can go on with that."""

    def __init__(self, session: Session, drafts: Drafts, show_main: Callable[[], object]) -> None:
        super().__init__()  # With a parent, it would raise the main window too.
        self.setWindowTitle("Ownhand: anonymize")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 500)
        self._session, self._drafts, self._show_main = session, drafts, show_main
        self._key: str | None = None
        """Of the private draft, once that is open."""
        self._source, self._is_due = "", False
        self._document = DraftText(self)
        self.text, self.verdict = Editor(self._document), Verdict(session)
        self.note, self.origin = label(look="warning"), label(look="muted")
        self.switch_button = button("Anonymize the clipboard instead", self._use_clipboard, "quiet")
        self.review_button = button("Open the full review", self._review)
        self.copy_button = button("Copy", self._copy)
        self._lay_out()
        Marks(session, self.text)
        # Several of these come at one change.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show)
        for changing in (session.reviewing, session.runner, session.checker, session.messages):
            changing.changed.connect(self._follow)
        session.document.contentsChanged.connect(self._follow)
        session.draft_opened.connect(self._follow)
        self.finished.connect(self._put_away)
        self._show()

    def read(self) -> None:
        """The selection, or else the clipboard."""
        read_text(self, self._begin, prefers_selection=True)

    def _lay_out(self) -> None:
        self.text.setAccessibleName("Result")
        key = self._session.choices["key"]
        self.text.setPlaceholderText(_ANY_KEY if key == "off" else _NO_TEXT.format(key))
        self.text.set_zoom(0.85)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setAcceptDrops(False)
        source = row(self.origin, self.switch_button)
        source.setStretch(0, 1)
        buttons = row(button("Close (Esc)", self.reject, "quiet"))
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 14, 16, 12)
        layout.addWidget(self.verdict)
        layout.addWidget(RunStatus(self._session))
        layout.addWidget(self.text, 1)
        layout.addWidget(Legend(self._session))
        layout.addWidget(self.note)
        layout.addLayout(source)
        layout.addLayout(buttons)
        for each in (self.review_button, self.copy_button):
            buttons.addWidget(each)

    def _use_clipboard(self) -> None:
        read_text(self, self._begin)

    def _begin(self, text: str) -> None:
        def adopt() -> None:
            self._key, self._source = self._session.autosave.draft.key, text

        if text.strip() and text != self._source:
            self._drafts.revise_privately(text, "anonymize", self, adopt)

    def _follow(self) -> None:
        self._is_due = True
        self._soon.start()

    def _show(self) -> None:
        session, self._is_due = self._session, False
        if self._key not in (None, session.autosave.draft.key):
            self._key = None
            self.reject()
            return
        review = session.reviewing.current() if self._key else None
        if (text := session.document.text() if self._key else "") != self.text.text():
            self._document.load(text)
            self.text.resized.emit()  # For the marks.
        is_ready = bool(review) and session.checker.is_fresh and not session.runner.is_running
        doubts = worries(session) if is_ready else []
        problem = session.messages.waiting.get(Topic.PROBLEM)
        notes = [problem.text] if problem else doubts
        self.note.setText("\n".join(notes) if self._key else "")
        self.note.setVisible(bool(self.note.text()))
        self.verdict.setVisible(review is not None)
        copied = QApplication.clipboard().text()
        is_other = bool(self._key and copied.strip()) and copied != self._source
        self.switch_button.setVisible(is_other)
        source = "the clipboard" if copied == self._source else "the text that you selected"
        self.origin.setText(_SOURCE.format(source) if self._key else "")
        # Where the main window's Copy would ask first, Enter leads to the review.
        self.copy_button.setEnabled(is_ready)
        self.copy_button.setText("Copy anyway" if doubts else "Copy (Enter)")
        verdict = session.checker.verdict
        has_details = doubts and verdict and verdict.step == "details"
        lead = "Replace or drop details…" if has_details else "Open the full review"
        self.review_button.setText(f"{lead} ({'Enter' if doubts else 'Ctrl+E'})")
        self.review_button.setEnabled(self._key is not None)
        self.review_button.setShortcut("Ctrl+E")
        chosen = self.review_button if doubts else self.copy_button
        for each in (self.review_button, self.copy_button):
            each.setDefault(each is chosen)
            set_look(each, "primary" * (each is chosen))
        (chosen if is_ready else self).setFocus()

    def _copy(self) -> None:
        if not self._is_due:
            copy_text(self.text.text())
            self.accept()

    def _review(self) -> None:
        self._key = None
        self.accept()
        self._show_main()

    def _put_away(self) -> None:
        self._soon.stop()
        if self._key == self._session.autosave.draft.key:
            self._key = None
            self._drafts.put_away()
