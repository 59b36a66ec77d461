"""The drafts, in a list at the side."""

from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QVBoxLayout

from ownhand.store.records import opening
from ownhand_desktop.dialogs import line
from ownhand_desktop.drafts.controller import Drafts
from ownhand_desktop.drafts.requests import ListDrafts, Listed, excerpt
from ownhand_desktop.rows import Row, Rows
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action, button, label, row, set_look

_WIDTH = 220
_NONE = "No draft has all of these words."


class DraftList(QFrame):
    def __init__(self, session: Session, drafts: Drafts) -> None:
        super().__init__()
        set_look(self, "left")
        self.setFixedWidth(_WIDTH)
        self._session, self._drafts = session, drafts
        self._stored: list[Listed] = []
        self.search, self.none_found = line("Search drafts"), label(_NONE, look="muted")
        self.search.setClearButtonEnabled(True)
        self.none_found.setContentsMargins(10, 6, 10, 0)
        self.rows = Rows[Listed]("Drafts", self._describe)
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
        for widget in (self.search, self.none_found, self.rows):
            layout.addWidget(widget)
        self.search.textChanged.connect(self._fetch)
        self.search.returnPressed.connect(self._open_first)
        self.rows.picked.connect(lambda entry: drafts.open_stored(entry.key))
        session.autosave.changed.connect(self._show)
        for signal in (session.autosave.stored, session.draft_opened, session.profiles.listed):
            signal.connect(self._fetch)
        self._show()

    def _fetch(self) -> None:
        def take(stored: list[Listed]) -> None:
            self._stored = stored
            self._show()

        # Asking a locked store would bring up the keyring's own prompt.
        if (worker := self._session.workers.store).backend.is_unlocked:
            worker.submit(ListDrafts(self.search.text().strip()), take)
        else:
            self._show()

    def _open_first(self) -> None:
        for entry in self.rows.items[:1]:
            self._drafts.open_stored(entry.key)

    def _show(self) -> None:
        """The open draft is as the editor has it, and is listed even if it is not stored."""
        draft, keys = self._session.autosave.draft, [entry.key for entry in self._stored]
        query, entries = self.search.text().strip(), list(self._stored)
        found = excerpt(draft.text, query)
        entry = Listed(draft.key, opening(draft.text), datetime.now(UTC), found)
        own = [entry] if found or not query else []
        place = keys.index(draft.key) if draft.key in keys else 0
        entries[place : place + (draft.key in keys)] = own
        self.none_found.setVisible(not entries)
        # A match adds a line, so the rows are measured again.
        old, new = ([(e.key, bool(e.found)) for e in each] for each in (self.rows.items, entries))
        if old == new and (self.rows.hasFocus() or self.rows.currentIndex().row() == place):
            self.rows.update_items(entries)
        else:
            self.rows.show_items(entries, place if own else None)

    def _describe(self, entry: Listed) -> Row:
        title, autosave = entry.title or "Empty draft", self._session.autosave
        if entry.key != autosave.draft.key:
            return Row(title, f"{entry.saved_at.astimezone():%d %b %Y, %H:%M}", found=entry.found)
        state = "Private: not saved" if autosave.is_private else "Open now"
        return Row(title, state, "accent", found=entry.found)

    def _delete(self) -> None:
        for entry in self.rows.selected():
            self._drafts.ask_to_delete(entry.key)
