"""Adding samples: a pasted text at once, and files by way of a preview."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from ownhand.importers.harvest import Harvest
from ownhand_desktop.dialogs import EntryDialog, box, file_dialog
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.profiles.preview import Preview
from ownhand_desktop.profiles.requests import ReadFiles
from ownhand_desktop.progress import JobProgress
from ownhand_desktop.widgets import action
from ownhand_desktop.worker import Worker


class Adding(QObject):
    def __init__(self, keeper: Keeper, reader: Worker) -> None:
        super().__init__(keeper)
        self._keeper = keeper
        self._reading: tuple[Path, ...] = ()
        self.progress = JobProgress(reader, "Reading")
        self.paste_action = action(self, "Paste a sample…", "", self.ask_for_text)
        self.files_action = action(self, "Add files or an export…", "", self._ask_for_files)
        self.folder_action = action(self, "Add a folder…", "", self._ask_for_folder)

    def add_files(self, paths: Sequence[Path]) -> None:
        """Files that come while others are being read join them in one preview."""
        name, keeper = self._keeper.receiver, self._keeper
        self._reading = (*(self._reading if self.progress.is_running else ()), *paths)

        def show(harvest: Harvest) -> None:
            Preview(keeper, name, harvest)

        self.progress.run(ReadFiles(self._reading), show, keeper.messages.tell)

    def ask_for_text(self, text: str = "") -> None:
        name = self._keeper.receiver

        def add(dialog: EntryDialog) -> None:
            (pasted,) = dialog.values()
            self._keeper.change(
                lambda library: str(library.add_text(name, pasted)), dialog=dialog, then_choose=name
            )

        prompt = "Paste something that you wrote, exactly as you typed it. A long text is fine."
        EntryDialog(self._keeper.window, "Paste a sample", prompt, [box("Sample", text)], add)

    def _ask_for_files(self) -> None:
        dialog = file_dialog(self._keeper.window, "Add samples", "", self.add_files)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.open()

    def _ask_for_folder(self) -> None:
        dialog = file_dialog(self._keeper.window, "Add a folder", "", self.add_files)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()
