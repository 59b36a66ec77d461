"""Says whether the draft is saved, or private."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from ownhand.errors import PassphraseNeededError, StoreLockedError
from ownhand_desktop.drafts.autosave import Autosave
from ownhand_desktop.notice import Notice
from ownhand_desktop.widgets import label

_PRIVATE = (
    "Private draft. It is in memory only and goes when you leave it. Suggestions do not use your "
    "profile, and nothing is learned from it."
)


class DraftStatus(QObject):
    def __init__(self, autosave: Autosave, unlock: Callable[[], object]) -> None:
        super().__init__(autosave)
        self._autosave, self._unlock = autosave, unlock
        self._told = ""
        self.state, self.private_banner, self.warning = label(), label(_PRIVATE), Notice()
        self.state.setWordWrap(False)
        self.private_banner.setStyleSheet(
            "QLabel { background: rgba(110, 90, 200, 60); border-radius: 4px; padding: 8px; }"
        )
        self.private_banner.hide()
        autosave.changed.connect(self._show)

    def _show(self) -> None:
        autosave, problem = self._autosave, self._autosave.problem
        self.private_banner.setVisible(autosave.is_private)
        self.state.setText(self._state())
        told = str(problem) if problem and not autosave.is_saved else ""
        if told == self._told:
            return
        self._told = told
        # No dialog: one that opened under the user's fingers would take their typing.
        if isinstance(problem, StoreLockedError) and told:
            is_new = isinstance(problem, PassphraseNeededError)
            cause = "they need a passphrase first" if is_new else "the store is locked"
            answer = "Choose one…" if is_new else "Unlock…"
            self.warning.offer(f"Drafts are not being saved: {cause}.", answer, self._ask)
        elif told:
            self.warning.tell(f"Drafts are not being saved. {told} Ownhand keeps trying.")
        else:
            self.warning.hide()

    def _ask(self) -> None:
        self._told = ""
        self._unlock()

    def _state(self) -> str:
        autosave, origin = self._autosave, self._autosave.draft.origin
        if autosave.is_private:
            return "Private: not saved"
        if not autosave.is_saved:
            state = "Not saved" if autosave.problem else "Saving…"
        else:
            state = "Kept in the encrypted store" if autosave.draft.text else ""
        return " · ".join(filter(None, [origin.path.name if origin else None, state]))
