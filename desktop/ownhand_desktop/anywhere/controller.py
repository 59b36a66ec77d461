"""Grants what a global key, the tray or a second start asks for."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from ownhand.progress import Checkpoint
from ownhand_desktop.anywhere.keys import GlobalKeys
from ownhand_desktop.anywhere.quick import QuickWindow
from ownhand_desktop.backend import Backend
from ownhand_desktop.drafts.controller import Drafts
from ownhand_desktop.instance import QUICK, REVIEW, REWRITE, SHOW, TOKEN_VARIABLE
from ownhand_desktop.requests import BACKGROUND, Request
from ownhand_desktop.review.review import Goal
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, come_forward

_ANY_POST = "My colleague Jo and I have been waiting for an answer since last March."


@dataclass(frozen=True)
class _LoadModels(Request[None]):
    """By using them, so that the first key does not wait."""

    priority, lane = BACKGROUND + 2, "loading"
    effort: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> None:
        backend.engine.anonymize_post(_ANY_POST, None, self.effort, progress=checkpoint)


class Anywhere(QObject):
    def __init__(self, session: Session, drafts: Drafts) -> None:
        super().__init__(session)
        self._session, self._drafts = session, drafts
        self.quick: QuickWindow | None = None
        self.keys = GlobalKeys(session.choices)
        self.tray = QSystemTrayIcon(QApplication.windowIcon(), self)
        self.tray.setToolTip("Ownhand")
        self.tray.setContextMenu(menu := QMenu(session.window))
        entries: dict[str, Callable[[], object]] = {
            "Open Ownhand": lambda: self.grant(SHOW),
            "Anonymize the selection": lambda: self.grant(QUICK),
            "Quit": self._quit,
        }
        menu.addActions([action(menu, text, "", run) for text, run in entries.items()])
        self.tray.activated.connect(self._click)
        self.keys.wished.connect(self.grant)
        self.keys.changed.connect(self._report)
        session.choices.changed.connect(self._obey)

    def start(self) -> None:
        self.keys.obey()
        self._obey("tray")

    def stop(self) -> None:
        self.keys.release()
        self.tray.hide()
        if self.quick:
            self.quick.reject()

    def grant(self, wish: str, token: str = "") -> None:
        if token:
            os.environ[TOKEN_VARIABLE] = token  # Qt spends it on the next window to come forward.
        if wish == QUICK:
            if self.quick is None:
                self.quick = QuickWindow(self._session, self._drafts, lambda: self.grant(SHOW))
                self.quick.finished.connect(self._forget)
            come_forward(self.quick)
            self.quick.read()
            return
        come_forward(self._session.window)
        if wish != SHOW:
            goal: Goal = "rewrite" if wish == REWRITE else "anonymize"
            self._drafts.revise_clipboard(goal, prefers_selection=wish == REVIEW)

    def _quit(self) -> None:
        if not self._session.window.close():
            self.grant(SHOW)  # It has a question first.

    def _forget(self) -> None:
        self.quick = None

    def _click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.grant(SHOW)

    def _report(self) -> None:
        if self.keys.problem and not QApplication.activeModalWidget():
            self._session.messages.tell(f"The key in Settings does not work. {self.keys.problem}")

    def _obey(self, name: str) -> None:
        if name == "tray":
            self.tray.setVisible(is_on := self._session.choices[name] == "on")
            if is_on:
                self._session.workers.engine.submit(_LoadModels(self._session.options.effort))
