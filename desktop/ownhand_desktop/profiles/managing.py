"""The Profile menu: what can be done with a profile as a whole."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ownhand.posting import merge_profiles
from ownhand_desktop.dialogs import EntryDialog, choice, line
from ownhand_desktop.profiles.exporting import Exports
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.widgets import action, confirm

if TYPE_CHECKING:
    from ownhand.library import Library


class ProfileActions(QObject):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__(keeper)
        self._keeper = keeper
        self.exports = Exports(keeper)
        self.new = action(self, "New profile…", "", self._create)
        self.rename = action(self, "Rename…", "", self._rename)
        self.duplicate = action(self, "Duplicate…", "", self._duplicate)
        self.merge = action(self, "Merge into…", "", self._merge)
        self.delete = action(self, "Delete…", "", self._delete)
        self.export = action(self, "Export…", "", self.exports.ask_to_export)
        self.restore = action(self, "Import a profile…", "", self.exports.ask_to_import)
        self.menu_groups = [
            [self.new, self.rename, self.duplicate, self.merge],
            [self.export, self.restore],
            [self.delete],
        ]
        keeper.listed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for each in (self.rename, self.duplicate, self.export, self.delete):
            each.setEnabled(bool(self._keeper.names))
        self.merge.setEnabled(len(self._keeper.names) > 1)

    def _create(self) -> None:
        prompt = "A profile is one person's way of writing."
        self._ask_name("New profile", prompt, "", lambda lib, new: lib.store.create_profile(new))

    def _rename(self) -> None:
        name = self._keeper.receiver
        prompt = f"A new name for “{name}”."
        self._ask_name("Rename", prompt, name, lambda lib, new: lib.store.rename_profile(name, new))

    def _duplicate(self) -> None:
        name = self._keeper.receiver
        self._ask_name(
            "Duplicate",
            f"A name for the copy of “{name}”.",
            f"{name} (copy)",
            lambda library, new: library.store.duplicate_profile(name, new),
        )

    def _ask_name(
        self, title: str, prompt: str, first: str, work: "Callable[[Library, str], object]"
    ) -> None:
        def send(dialog: EntryDialog) -> None:
            (new,) = dialog.values()
            self._keeper.change(lambda library: work(library, new), dialog=dialog, then_choose=new)

        EntryDialog(self._keeper.window, title, prompt, [line("Name", first)], send)

    def _merge(self) -> None:
        name = self._keeper.receiver

        def send(dialog: EntryDialog) -> None:
            (into,) = dialog.values()
            self._keeper.change(
                lambda library: f"Merged. Samples moved: {merge_profiles(library, name, into):,}.",
                dialog=dialog,
                then_choose=into,
            )

        others = choice("Profile", [other for other in self._keeper.names if other != name])
        prompt = f"The samples of “{name}” move into this profile, and “{name}” is deleted."
        EntryDialog(self._keeper.window, "Merge", prompt, [others], send)

    def _delete(self) -> None:
        name = self._keeper.receiver
        confirm(
            self._keeper.window,
            f"Delete “{name}” and all its samples? This cannot be undone.",
            "Delete",
            lambda: self._keeper.change(lambda library: library.remove_profile(name)),
        )
