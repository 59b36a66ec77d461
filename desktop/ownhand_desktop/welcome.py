"""The first run: what Ownhand does, three made-up examples, and the way to one's own."""

import tomllib
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout

from ownhand_desktop.drafts.controller import Drafts
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.profiles.requests import Change
from ownhand_desktop.settings.choices import Choices
from ownhand_desktop.widgets import action, button, label, row
from ownhand_resources import ROOT

if TYPE_CHECKING:
    from ownhand.library import Library

_ABOUT = (
    "Ownhand learns how you write. Your writing stays on this computer, encrypted. Try an "
    "example by a made-up writer, or begin with your own."
)


class Welcome(QFrame):
    """`jobs` runs each example's job on the open draft."""

    import_wanted = Signal()

    def __init__(
        self,
        choices: Choices,
        keeper: Keeper,
        drafts: Drafts,
        jobs: Mapping[str, Callable[[], object]],
    ) -> None:
        super().__init__()
        self._choices, self._keeper, self._drafts, self._jobs = choices, keeper, drafts, jobs
        self._demo = tomllib.loads((ROOT / "demo.toml").read_text(encoding="utf-8"))
        self.action = action(self, "Welcome and examples", "F1", self.show)
        self.setStyleSheet("Welcome { background: rgba(70, 130, 220, 40); border-radius: 4px; }")
        self.buttons, grid = {}, QGridLayout()
        for place, (job, example) in enumerate(self._demo["examples"].items()):
            self.buttons[job] = button(example["title"], partial(self._try, job))
            grid.addWidget(self.buttons[job], place, 0)
            grid.addWidget(label(example["about"]), place, 1)
        grid.setColumnStretch(1, 1)
        ends = row(button("Add my own writing…", self._import), button("Close", self._close))
        ends.insertStretch(1)
        layout = QVBoxLayout(self)
        layout.addWidget(label("Welcome", is_heading=True))
        layout.addWidget(label(_ABOUT))
        layout.addLayout(grid)
        layout.addLayout(ends)
        self.hide()
        keeper.listed.connect(self._greet)

    def _greet(self) -> None:
        if self._choices["welcome"] == "due":
            self.setVisible(not self._keeper.names)

    def _close(self) -> None:
        self._choices["welcome"] = "seen"
        self.hide()

    def _import(self) -> None:
        self._close()
        self.import_wanted.emit()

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
    library.store.add_samples(writer["name"], [(text, "made up") for text in writer["samples"]])
