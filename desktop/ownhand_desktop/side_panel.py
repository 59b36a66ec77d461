"""The one panel at the right: Insight while it is asked for, and otherwise the open review."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QStackedLayout

from ownhand_desktop.insight.controller import InsightController
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import set_look

_WIDTH = 350


class SidePanel(QFrame):
    toggling = Signal(bool)
    """It is about to open, or to close."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        set_look(self, "right")
        self.setFixedWidth(_WIDTH)
        self._session = session
        self.review, self.insight = ReviewPanel(session), InsightController(session)
        self._panels = QStackedLayout(self)
        for panel in (self.review, self.insight.panel):
            self._panels.addWidget(panel)
        self.hide()
        self._was_running = False
        for signal in (
            session.reviewing.changed,
            session.page_changed,
            self.insight.action.toggled,
        ):
            signal.connect(self._show)
        session.runner.changed.connect(self._follow_run)

    def _follow_run(self) -> None:
        """A run that begins takes the panel back."""
        if self._session.runner.is_running and not self._was_running:
            self.insight.action.setChecked(False)
            self._session.show_page("draft")
        self._was_running = self._session.runner.is_running

    def _show(self) -> None:
        session, is_insight = self._session, self.insight.action.isChecked()
        self._panels.setCurrentWidget(self.insight.panel if is_insight else self.review)
        is_wanted = session.page == "draft" and (is_insight or session.reviewing.review is not None)
        if is_wanted == self.isHidden():
            self.hide()
            self.toggling.emit(is_wanted)
            self.setVisible(is_wanted)
