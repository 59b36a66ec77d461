"""The page of Settings for the user's own server. It is off until a model is chosen."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from ownhand.errors import OwnhandError
from ownhand.models.server import Server
from ownhand.progress import Checkpoint
from ownhand_desktop.backend import Backend
from ownhand_desktop.dialogs import choice, line
from ownhand_desktop.requests import Request
from ownhand_desktop.settings.choices import Choices
from ownhand_desktop.widgets import button, label, row, set_look
from ownhand_desktop.worker import Worker

_OLLAMA, _OFF = "http://localhost:11434", "Off: the built-in models alone"
_USE = (
    "If you run Ollama, LM Studio or llama.cpp on this computer, its model can add wordings to "
    "Anonymize, Rewrite and Rephrase, and write for Continue. Find its models, then choose one."
)
_LOGS = (
    "The server may keep logs of what it reads, even from a private draft, and Ownhand cannot "
    "delete them. Anonymize first takes out the details that it finds; the others do not. "
    "Ownhand refuses Ollama's cloud models, but cannot tell if another server passes text on, as "
    "LM Studio does with LM Link."
)


@dataclass(frozen=True)
class _ListModels(Request[dict[str, bool]]):
    lane = "server"
    address: str

    def job(self, backend: Backend, checkpoint: Checkpoint) -> dict[str, bool]:
        return Server(self.address).models(partial(checkpoint, 0.0))


class ServerPage(QWidget):
    def __init__(self, choices: Choices, worker: Worker) -> None:
        super().__init__()
        self._choices, self._worker, server = choices, worker, choices.server
        self.address = line("Address", server.address if server else _OLLAMA)
        self.find_button, self.outcome = button("Find its models", self._find), label()
        self.model = choice("Model", [_OFF, str(server.model)] if server else [_OFF])
        self.model.setCurrentIndex(bool(server))
        form = QFormLayout(self)
        form.addRow(label(_USE, look="muted"))
        form.addRow("Address", row(self.address, self.find_button))
        form.addRow("Model", self.model)
        form.addRow("", self.outcome)
        form.addRow(label(_LOGS, look="warning"))
        self.address.textChanged.connect(self._forget)
        self.model.activated.connect(self._choose)

    def stop(self) -> None:
        """An answer must not arrive once the page is gone."""
        self._worker.cancel_lane(_ListModels.lane)

    def _forget(self) -> None:
        self.stop()
        self._say("")
        self._offer([])

    def _find(self) -> None:
        self._say("Asking the server…")
        self._worker.submit(_ListModels(self.address.text().strip()), self._take, self._refuse)

    def _take(self, models: dict[str, bool]) -> None:
        self._offer(local := [name for name, is_local in models.items() if is_local])
        refused = len(models) - len(local)
        self._say(
            f"Models to choose from: {len(local)}."
            + f" Left out, since they run in a cloud: {refused}." * bool(refused)
        )

    def _refuse(self, error: OwnhandError) -> None:
        self._say(str(error), "danger")

    def _offer(self, names: list[str]) -> None:
        """The chosen model stays so only if it is among them."""
        chosen = self.model.currentText()
        self.model.clear()
        self.model.addItems([_OFF, *names])
        self.model.setCurrentText(chosen)
        self._choose(self.model.currentIndex())

    def _choose(self, index: int) -> None:
        address, model = self.address.text().strip(), self.model.itemText(index)
        self._choices.server = Server(address, model) if index else None

    def _say(self, text: str, look: str = "muted") -> None:
        self.outcome.setText(text)
        set_look(self.outcome, look)
