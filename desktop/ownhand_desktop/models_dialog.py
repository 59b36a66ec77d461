"""The model catalogue: what each is for, its size, and download, cancel or import."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QGroupBox,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from ownhand.errors import OwnhandError
from ownhand.models.catalogue import Model, catalogue, essentials, locate
from ownhand_desktop.requests import InstallModel
from ownhand_desktop.widgets import button, label, row, scrolling
from ownhand_desktop.worker import Worker


def size_text(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


class ModelRow(QGroupBox):
    installed = Signal()
    stepped = Signal()
    """`percent` has changed."""
    failed = Signal(str)

    def __init__(self, model: Model, worker: Worker) -> None:
        super().__init__(f"{model.purpose} (optional)" if model.is_optional else model.purpose)
        self._model, self._worker = model, worker
        self._ticket: int | None = None
        self.state, self._progress = label(), QProgressBar()
        self._progress.setAccessibleName(model.title)
        self._progress.valueChanged.connect(self.stepped)
        self.download_button = button(f"Download {model.size_text}", self.install)
        self.import_button = button("Import from a folder…", self._ask_folder)
        self.cancel_button = button("Cancel", self._cancel)
        layout = QVBoxLayout(self)
        for widget in (
            label(f"{model.title}, {model.licence} licence"),
            self.state,
            self._progress,
        ):
            layout.addWidget(widget)
        layout.addLayout(row(self.download_button, self.import_button, self.cancel_button))
        self._settle()

    @property
    def percent(self) -> int | None:
        """None unless it is being installed."""
        return None if self._ticket is None else max(self._progress.value(), 0)

    def install(self, folder: Path | None = None) -> None:
        self._ticket = self._worker.submit(
            InstallModel(self._model.name, folder),
            self._succeed,
            self._fail,
            lambda percent, _: self._progress.setValue(percent),
        )
        self._progress.setValue(0)
        self._show("Copying…" if folder else "Downloading…")

    def _ask_folder(self) -> None:
        dialog = QFileDialog(self, "Import a model")
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.install(Path(name)))
        dialog.open()

    def _cancel(self) -> None:
        if self._ticket is not None:
            self._worker.cancel(self._ticket)
        self._settle("Stopped. A download will go on from where it was.")

    def _succeed(self, _: None) -> None:
        self._settle()
        self.installed.emit()

    def _fail(self, error: OwnhandError) -> None:
        self._settle(error)
        self.failed.emit(str(error))

    def _settle(self, problem: object = None) -> None:
        self._ticket = None
        self._show(str(problem or ("Installed." if locate(self._model) else "Not installed.")))

    def _show(self, state: str) -> None:
        is_busy = self._ticket is not None
        self.state.setText(state)
        self._progress.setVisible(is_busy)
        self.cancel_button.setVisible(is_busy)
        self.import_button.setEnabled(not is_busy)
        self.download_button.setEnabled(not is_busy and not locate(self._model))
        self.stepped.emit()


class ModelsDialog(QDialog):
    installed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QWidget, worker: Worker) -> None:
        super().__init__(parent)
        self.setWindowTitle("Models")
        self.setMinimumWidth(500)
        self.rows = {name: ModelRow(model, worker) for name, model in catalogue().items()}
        self.status_button = button("Models", self.show, "quiet")
        self.status_button.setToolTip("Show the downloads, or cancel them")
        layout = QVBoxLayout(self)
        layout.addWidget(
            label("Ownhand uses the network only for these downloads. Your text is never sent.")
        )
        column = QVBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        for model_row in self.rows.values():
            model_row.installed.connect(self.installed)
            model_row.failed.connect(self.failed)
            model_row.stepped.connect(self._show_status)
            column.addWidget(model_row)
        column.addStretch()
        layout.addWidget(scrolling("Models", column))
        self.resize(560, 620)
        layout.addWidget(button("Close", self.accept), alignment=Qt.AlignmentFlag.AlignRight)

    def missing(self) -> list[Model]:
        """Those that the main jobs want, and that are not on their way."""
        return [m for m in essentials() if not locate(m) and self.rows[m.name].percent is None]

    def download_missing(self) -> None:
        for model in self.missing():
            self.rows[model.name].install()

    def _show_status(self) -> None:
        shares = {name: row.percent for name, row in self.rows.items()}
        left = [catalogue()[n].size * (1 - p / 100) for n, p in shares.items() if p is not None]
        self.status_button.setText(f"Models: {size_text(sum(left))} to go")
        self.status_button.setVisible(bool(left))
