"""The drafts, in a list at the side."""

from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ownhand.store.records import Version, opening
from ownhand_desktop.drafts.controller import Drafts
from ownhand_desktop.drafts.requests import ListDrafts
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, button, label, row, set_look

_WIDTH = 220


class DraftList(QFrame):
    def __init__(self, session: Session, drafts: Drafts) -> None:
        super().__init__()
        set_look(self, "left")
        self.setFixedWidth(_WIDTH)
        self._session, self._drafts = session, drafts
        self._stored: list[Version] = []
        self.rows = Rows[Version]("Drafts", self._describe)
        self.delete_action = action(self.rows, "Delete…", "", self._delete)
        self.delete_action.setShortcut(QKeySequence.StandardKey.Delete)
        self.delete_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.rows.addAction(self.delete_action)
        self.rows.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        private = button("Private", drafts.private_action.trigger, "quiet")
        private.setToolTip(drafts.private_action.toolTip())
        title = label("Drafts", is_heading=True)
        top = row(title, button("New", drafts.new_action.trigger, "quiet"), private)
        top.setStretch(0, 1)
        top.setSpacing(0)
        top.setContentsMargins(10, 0, 0, 0)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 10, 6, 6)
        layout.addLayout(top)
        layout.addWidget(self.rows)
        self.rows.picked.connect(lambda entry: drafts.open_stored(entry.key))
        session.autosave.changed.connect(self._show)
        for signal in (session.autosave.stored, session.draft_opened, session.profiles.listed):
            signal.connect(self._fetch)
        self._show()

    def _fetch(self) -> None:
        def take(stored: list[Version]) -> None:
            self._stored = stored
            self._show()

        # Asking a locked store would bring up the keyring's own prompt.
        if (worker := self._session.workers.store).backend.is_unlocked:
            worker.submit(ListDrafts(), take)

    def _show(self) -> None:
        """The open draft is as the editor has it, and is listed even if it is not stored."""
        draft, keys = self._session.autosave.draft, [entry.key for entry in self._stored]
        entries, own = list(self._stored), Version(draft.key, draft.text, datetime.now(UTC))
        place = keys.index(draft.key) if draft.key in keys else 0
        entries[place : place + (draft.key in keys)] = [own]
        is_same = [entry.key for entry in self.rows.items] == [entry.key for entry in entries]
        if is_same and (self.rows.hasFocus() or self.rows.currentIndex().row() == place):
            self.rows.update_items(entries)
        else:
            self.rows.show_items(entries, place)

    def _describe(self, entry: Version) -> Row:
        title, autosave = opening(entry.text) or "Empty draft", self._session.autosave
        if entry.key != autosave.draft.key:
            return Row(title, f"{entry.saved_at.astimezone():%d %b %Y, %H:%M}")
        return Row(title, "Private: not saved" if autosave.is_private else "Open now", "accent")

    def _delete(self) -> None:
        for entry in self.rows.selected():
            self._drafts.ask_to_delete(entry.key)
