"""A profile to a file, and back."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from ownhand.errors import ExportLockedError, OwnhandError
from ownhand.store.records import NewSample
from ownhand_desktop.dialogs import DIFFER, EntryDialog, file_dialog, line, new_passphrase
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.profiles.requests import ReadExport
from ownhand_desktop.widgets import confirm

if TYPE_CHECKING:
    from ownhand.library import Library

_FILTER = "Ownhand profiles (*.ownhand);;All files (*)"
_PLAIN = "With no passphrase, anyone who gets the file can read every sample in it."


class Exports(QObject):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__(keeper)
        self._keeper = keeper

    def ask_to_export(self) -> None:
        dialog = file_dialog(self._keeper.window, "Export", _FILTER, lambda to: self.export(to[0]))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("ownhand")
        dialog.open()

    def ask_to_import(self) -> None:
        window = self._keeper.window
        dialog = file_dialog(window, "Import a profile", _FILTER, lambda at: self.restore(at[0]))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def export(self, path: Path) -> None:
        name = self._keeper.receiver

        def write(dialog: EntryDialog, passphrase: str | None) -> None:
            def work(library: "Library") -> str:
                library.export_profile(name, path, passphrase)
                return f"Exported to {path.name}, {'encrypted' if passphrase else 'not encrypted'}."

            self._keeper.change(work, dialog=dialog)

        def send(dialog: EntryDialog) -> None:
            passphrase, again = dialog.values()
            if passphrase != again:
                dialog.refuse(DIFFER)
            elif passphrase:
                write(dialog, passphrase)
            else:
                dialog.refuse("Choose a passphrase.")
                confirm(dialog, _PLAIN, "Export unencrypted", lambda: write(dialog, None))

        prompt = "Choose a passphrase for the file. Without it, the file cannot be imported."
        EntryDialog(self._keeper.window, "Export", prompt, new_passphrase(), send)

    def restore(self, path: Path) -> None:
        def unlock(dialog: EntryDialog) -> None:
            def go_on(exported: tuple[str, list[NewSample]]) -> None:
                dialog.accept()
                self._ask_name(exported)

            self._keeper.submit(ReadExport(path, dialog.values()[0]), go_on, dialog.refuse)

        def ask(error: OwnhandError) -> None:
            if isinstance(error, ExportLockedError):
                fields = [line("Passphrase", is_secret=True)]
                EntryDialog(self._keeper.window, "Import a profile", str(error), fields, unlock)
            else:
                self._keeper.messages.tell(error)

        self._keeper.submit(ReadExport(path), self._ask_name, ask)

    def _ask_name(self, exported: tuple[str, list[NewSample]]) -> None:
        name, samples = exported

        def send(dialog: EntryDialog) -> None:
            (new,) = dialog.values()
            self._keeper.change(
                lambda library: str(library.restore_profile(new, samples)),
                dialog=dialog,
                then_choose=new,
            )

        prompt = f"The file becomes a new profile. Samples in it: {len(samples):,}."
        EntryDialog(self._keeper.window, "Import a profile", prompt, [line("Name", name)], send)
