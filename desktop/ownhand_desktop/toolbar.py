"""The toolbar: who is writing, the three jobs and how hard they try, and Copy."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolBar,
    QToolButton,
    QWidget,
)

from ownhand.revise.settings import EFFORTS
from ownhand_desktop.dialogs import choice
from ownhand_desktop.review.commands import ReviewCommands
from ownhand_desktop.session import Session
from ownhand_desktop.settings.choices import STRENGTH_STEPS
from ownhand_desktop.widgets import action, label, set_look
from ownhand_resources import ROOT

_NAME_WIDTH = 120
_STRENGTH = "How much may change: further right changes more"
_EFFORT = (
    "Effort. Quick uses rules alone, at once. Balanced rewords whole sentences with the rewriter. "
    "Thorough tries more wordings, and takes longer."
)


class ProfileButton(QPushButton):
    def __init__(self, session: Session, others: Sequence[QAction]) -> None:
        super().__init__()
        set_look(self, "menu")
        self._profiles, self._others = session.profiles, others
        self.setMenu(menu := QMenu(self))
        self._menu = menu
        session.profiles.listed.connect(self._show)
        session.profiles.chosen.connect(self._show)
        self._show()

    def _show(self) -> None:
        profiles, elision = self._profiles, Qt.TextElideMode.ElideRight
        name = self.fontMetrics().elidedText(profiles.profile or "", elision, _NAME_WIDTH)
        self.setText(f"Writing as: {name}".replace("&", "&&") if name else "Add your writing")
        for old in self._menu.actions():
            self._menu.removeAction(old)
            if old.parent() is self._menu:
                old.deleteLater()
        for name in profiles.names:
            entry = action(self._menu, name.replace("&", "&&"), "", partial(self._choose, name))
            entry.setCheckable(True)
            entry.setChecked(name == profiles.profile)
            self._menu.addAction(entry)
        self._menu.addSeparator()
        self._menu.addActions(self._others)

    def _choose(self, name: str) -> None:
        self._profiles.choose(name)
        self._show()


class Toolbar(QToolBar):
    def __init__(
        self,
        session: Session,
        commands: ReviewCommands,
        profile_actions: Sequence[QAction],
        drafts: QAction,
        insight: QAction,
    ) -> None:
        super().__init__("Actions", movable=False)
        self.toggleViewAction().setVisible(False)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._options, self._choices = session.options, session.choices
        self.profile = ProfileButton(session, profile_actions)
        self.strength = QSlider(Qt.Orientation.Horizontal)
        self.strength.setRange(1, STRENGTH_STEPS)
        self.strength.setPageStep(1)
        self.strength.setValue(round(float(self._choices["strength"]) * STRENGTH_STEPS))
        self.strength.setFixedWidth(72)
        self.strength.setAccessibleName("Strength")
        self.strength.setToolTip(_STRENGTH)
        self.effort = choice("Effort", [effort.title() for effort in EFFORTS])
        self.effort.setCurrentIndex(EFFORTS.index(self._choices["effort"]))
        self.effort.setToolTip(_EFFORT)
        self._take()
        self.strength.valueChanged.connect(self._take)
        self.effort.currentIndexChanged.connect(self._take)
        self._add(drafts, "drafts").setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.addWidget(self.profile)
        self._add_room()
        self._add(commands.rewrite, "rewrite")
        self._add(commands.rephrase, "rephrase")
        self._add(commands.anonymize, "anonymize")
        self.addSeparator()
        caption = label("Strength ", look="muted")
        caption.setWordWrap(False)
        for widget in (caption, self.strength, label(" "), self.effort):
            self.addWidget(widget)
        self._add_room()
        self._add(insight, "insight").setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        self.copy_button = self._add(commands.copy)
        set_look(self.copy_button, "primary")
        # So that the other buttons stay where they are when a review renames it.
        self.copy_button.setMinimumWidth(self.fontMetrics().horizontalAdvance("Copy result") + 44)

    def _add(self, own: QAction, icon: str = "") -> QToolButton:
        if icon:
            own.setIcon(QIcon(str(ROOT / "icons" / f"{icon}.svg")))
            own.setIconVisibleInMenu(False)
        made = QToolButton()
        made.setDefaultAction(own)
        style = Qt.ToolButtonStyle
        made.setToolButtonStyle(
            style.ToolButtonTextBesideIcon if icon else style.ToolButtonTextOnly
        )
        self.addWidget(made)
        return made

    def _add_room(self) -> None:
        room = QWidget()
        room.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(room)

    def _take(self) -> None:
        options = self._options
        options.strength = self.strength.value() / STRENGTH_STEPS
        options.effort = EFFORTS[self.effort.currentIndex()]
        self._choices["strength"], self._choices["effort"] = str(options.strength), options.effort
