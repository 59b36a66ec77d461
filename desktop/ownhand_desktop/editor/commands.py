"""The menu's part of suggestions: Continue, and the lists of words."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ownhand.errors import OwnhandError
from ownhand.models.catalogue import missing_for_continue
from ownhand.posting import tidy_terms
from ownhand.suggest.limits import Lists
from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.requests import Continue, LoadLists
from ownhand_desktop.editor.suggester import Suggester
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action

_KEYS = {"sentence": "Ctrl+Return", "paragraph": "Ctrl+Shift+Return"}
_LISTS = (
    "One word or phrase to a line. Those to keep are offered just as you write them here. The "
    "others are never suggested, in any letter case."
)


class SuggestionCommands(QObject):
    model_needed = Signal(object, object)
    """The model that Continue lacks, and what to call to go on without it."""

    def __init__(self, session: Session, editor: Editor, suggester: Suggester) -> None:
        super().__init__(editor)
        self._editor, self._suggester, self._messages = editor, suggester, session.messages
        self._worker, self._keeper = session.workers.engine, session.profiles
        self._session, self._is_writing, self.takes_small_model = session, False, False
        self.sentence_action, self.paragraph_action = (
            action(self, f"Continue the {length}", keys, partial(self._continue, length))
            for length, keys in _KEYS.items()
        )
        self.lists_action = action(self, "Keep and never suggest…", "", self._edit_lists)
        self.menu_actions = [self.sentence_action, self.paragraph_action, self.lists_action]
        editor.moved_on.connect(self._stop)
        session.profiles.listed.connect(lambda: self.lists_action.setEnabled(bool(session.profile)))

    def _continue(self, length: str) -> None:
        def show(added: str) -> None:
            self._is_writing = False
            keys = _KEYS[length]
            self._editor.show_ghost(
                added, f"Tab: take it   ·   {keys}: try again   ·   Esc: dismiss"
            )
            self._messages.announce(
                "Ctrl+Right takes one word." if added else "Found no way to go on."
            )

        def report(error: OwnhandError) -> None:
            self._stop()
            self._messages.tell(error)

        def advance(percent: int, stage: str) -> None:
            self._messages.announce(f"Writing on: {percent}%. Esc stops it.")

        def go_without() -> None:
            self.takes_small_model = True
            self._editor.setFocus()
            self._continue(length)

        cursor = self._editor.textCursor()
        if cursor.hasSelection() or not cursor.atBlockEnd():
            self._messages.announce("To continue, put the cursor at the end of a paragraph.")
            return
        is_settled = self.takes_small_model or self._session.choices.server
        if not is_settled and (missing := missing_for_continue()):
            self.model_needed.emit(missing, go_without)
            return
        self._editor.dismiss()
        self._is_writing = True
        request = Continue(self._suggester.writer, self._editor.prefix(), length)
        self._worker.submit(request, show, report, advance, self._editor.show_ghost)

    def _stop(self) -> None:
        if self._is_writing:
            self._is_writing = False
            self._worker.cancel_lane(Continue.lane)
            self._messages.announce("")

    def _edit_lists(self) -> None:
        keeper, profile = self._keeper, self._keeper.receiver

        def save(dialog: EntryDialog) -> None:
            lists = Lists.checked(*(tidy_terms(text.splitlines()) for text in dialog.values()))
            keeper.change(lambda library: library.save_lists(profile, lists), dialog=dialog)

        def ask(lists: Lists) -> None:
            fields = [box("Keep", "\n".join(lists.keep)), box("Never", "\n".join(lists.never))]
            EntryDialog(keeper.window, "Keep and never suggest", _LISTS, fields, save)

        keeper.submit(LoadLists(profile), ask)
