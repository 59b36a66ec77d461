"""Says whether the draft is saved, or private."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel

from ownhand.errors import PassphraseNeededError, StoreLockedError
from ownhand_desktop.messages import Topic
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import as_plain, set_look


class DraftStatus(QLabel):
    def __init__(self, session: Session, unlock: Callable[[], object]) -> None:
        super().__init__()
        as_plain(self)
        self._autosave, self._messages, self._unlock = session.autosave, session.messages, unlock
        self._told = ""
        session.autosave.changed.connect(self._show)

    def _show(self) -> None:
        autosave, problem = self._autosave, self._autosave.problem
        self.setText(self._state())
        set_look(self, "badge" if autosave.is_private else "")
        told = str(problem) if problem and not autosave.is_saved else ""
        if told == self._told:
            return
        self._told = told
        # No dialog: one that opened under the user's fingers would take their typing.
        if isinstance(problem, StoreLockedError) and told:
            is_new = isinstance(problem, PassphraseNeededError)
            cause = "they need a passphrase first" if is_new else "the store is locked"
            answers = {"Choose one…" if is_new else "Unlock…": self._ask}
            self._messages.post(Topic.UNSAVED, f"Drafts are not being saved: {cause}.", answers)
        elif told:
            message = f"Drafts are not being saved. {told} Ownhand keeps trying."
            self._messages.post(Topic.UNSAVED, message)
        else:
            self._messages.withdraw(Topic.UNSAVED)

    def _ask(self) -> None:
        self._told = ""
        self._unlock()

    def _state(self) -> str:
        autosave, origin = self._autosave, self._autosave.draft.origin
        if autosave.is_private:
            return "Private draft: in memory only"
        if not autosave.is_saved:
            state = "Not saved" if autosave.problem else "Saving…"
        else:
            state = "Saved, encrypted" if autosave.draft.text else ""
        return " · ".join(filter(None, [origin.path.name if origin else None, state]))
