"""The menu's part of suggestions: Continue, and the lists of words."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ownhand.errors import OwnhandError
from ownhand.posting import tidy_terms
from ownhand.suggest.limits import Lists
from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.requests import Continue, LoadLists
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.widgets import action
from ownhand_desktop.worker import Worker

_LISTS = (
    "One word or phrase to a line. Those to keep are offered just as you write them here. The "
    "others are never suggested, in any letter case."
)


class SuggestionCommands(QObject):
    announced = Signal(str)
    failed = Signal(str)

    def __init__(
        self, editor: Editor, suggester: Suggester, worker: Worker, keeper: Keeper
    ) -> None:
        super().__init__(editor)
        self._editor, self._suggester, self._worker, self._keeper = (
            editor,
            suggester,
            worker,
            keeper,
        )
        self._is_writing = False
        self.sentence_action, self.paragraph_action = (
            action(self, f"Continue the {length}", keys, partial(self._continue, length))
            for length, keys in (("sentence", "Ctrl+Return"), ("paragraph", "Ctrl+Shift+Return"))
        )
        self.lists_action = action(self, "Keep and never suggest…", "", self._edit_lists)
        self.menu_actions = [self.sentence_action, self.paragraph_action, self.lists_action]
        editor.moved_on.connect(self._stop)
        keeper.listed.connect(lambda: self.lists_action.setEnabled(keeper.profile is not None))

    def _continue(self, length: str) -> None:
        def show(added: str) -> None:
            self._is_writing = False
            self._editor.show_ghost(added)
            self.announced.emit(
                "Tab takes it all, and Ctrl+Right a word." if added else "Found no way to go on."
            )

        def report(error: OwnhandError) -> None:
            self._stop()
            self.failed.emit(str(error))

        def advance(percent: int) -> None:
            self.announced.emit(f"Writing on: {percent}%. Esc stops it.")

        cursor = self._editor.textCursor()
        if cursor.hasSelection() or not cursor.atBlockEnd():
            self.announced.emit("To continue, put the cursor at the end of a paragraph.")
            return
        self._editor.dismiss()
        self._is_writing = True
        request = Continue(self._suggester.writer, self._editor.prefix(), length)
        self._worker.submit(request, show, report, advance)

    def _stop(self) -> None:
        if self._is_writing:
            self._is_writing = False
            self._worker.cancel_lane(Continue.lane)
            self.announced.emit("")

    def _edit_lists(self) -> None:
        keeper, profile = self._keeper, self._keeper.receiver

        def save(dialog: EntryDialog) -> None:
            lists = Lists.checked(*(tidy_terms(text.splitlines()) for text in dialog.values()))
            keeper.change(lambda library: library.save_lists(profile, lists), dialog=dialog)

        def ask(lists: Lists) -> None:
            fields = [box("Keep", "\n".join(lists.keep)), box("Never", "\n".join(lists.never))]
            EntryDialog(keeper.window, "Keep and never suggest", _LISTS, fields, save)

        keeper.submit(LoadLists(profile), ask)
