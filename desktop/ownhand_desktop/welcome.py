"""The first run: what Ownhand does, three made-up examples, and the way to one's own."""

import tomllib
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from ownhand.posting import MADE_UP
from ownhand_desktop.drafts.controller import Drafts
from ownhand_desktop.profiles.requests import Change
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, button, label, row, set_look
from ownhand_resources import ROOT

if TYPE_CHECKING:
    from ownhand.library import Library

_WIDEST = 660
_ABOUT = (
    "Ownhand learns how you write. Your writing stays on this computer, encrypted. Try an "
    "example by a made-up writer, or begin with your own."
)


class Welcome(QWidget):
    """`suggest` asks for a suggestion at the end of the open draft."""

    def __init__(self, session: Session, drafts: Drafts, suggest: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._drafts = session, drafts
        self._choices, self._keeper, runner = session.choices, session.profiles, session.runner
        self._jobs = {"anonymize": runner.anonymize, "suggest": suggest, "rewrite": runner.rewrite}
        self._demo = tomllib.loads((ROOT / "demo.toml").read_text(encoding="utf-8"))
        self.action = action(self, "Welcome and examples", "F1", self._open)
        self.buttons, tiles = {}, QHBoxLayout()
        for job, example in self._demo["examples"].items():
            self.buttons[job] = button(example["title"], partial(self._try, job))
            set_look(tile := QFrame(), "tile")
            column = QVBoxLayout(tile)
            column.addWidget(label(example["about"]), 1)
            column.addWidget(self.buttons[job])
            tiles.addWidget(tile, 1)
        self.own_button = button("Add my own writing", self._import, "primary")
        ends = row(self.own_button, button("Close", self._close, "quiet"))
        ends.addStretch()
        layout = QVBoxLayout(column_of_all := QWidget(maximumWidth=_WIDEST))
        layout.setSpacing(10)
        layout.addWidget(label("Welcome to Ownhand", size=1.6))
        layout.addWidget(label(_ABOUT, look="muted"))
        layout.addLayout(tiles)
        layout.addLayout(ends)
        self.setLayout(centred := row(column_of_all))
        centred.setContentsMargins(12, 16, 12, 0)
        self.hide()
        session.profiles.listed.connect(self._greet)
        session.reviewing.changed.connect(self._give_way)

    def _give_way(self) -> None:
        if self._session.reviewing.review is not None:
            self.hide()

    def _open(self) -> None:
        self._session.show_page("draft")
        self.show()

    def _greet(self) -> None:
        if self._choices["welcome"] == "due":
            self.setVisible(not self._keeper.names)

    def _close(self) -> None:
        self._choices["welcome"] = "seen"
        self.hide()

    def _import(self) -> None:
        self._close()
        self._keeper.choose_own()
        self._session.show_page("samples")

    def _try(self, job: str) -> None:
        example, keeper = self._demo["examples"][job], self._keeper
        writer = self._demo["writers"][example["writer"]]

        def begin() -> None:
            self._drafts.open_text(example["draft"], self._jobs[job])

        def choose(_: object) -> None:
            self._close()
            keeper.loaded.connect(begin, Qt.ConnectionType.SingleShotConnection)
            keeper.reload(writer["name"])

        keeper.submit(Change(partial(_add, writer)), choose)


def _add(writer: Mapping[str, Any], library: "Library") -> None:
    library.store.add_samples(writer["name"], [(text, MADE_UP) for text in writer["samples"]])
