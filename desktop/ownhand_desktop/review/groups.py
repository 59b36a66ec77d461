"""What the steps share: a list whose rows fold under headings, and single keys."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from ownhand_desktop.rows import Row, Rows

Member = TypeVar("Member")
MOST_UNFOLDED = 30
"""A longer list begins folded."""


@dataclass(frozen=True)
class Group(Generic[Member]):
    name: str
    """It stays the same when the heading changes."""
    heading: Row
    members: Sequence[Member] = field(repr=False)
    is_open: bool
    """Until the user folds or opens it."""


class GroupedRows(Rows[Group[Member] | Member], Generic[Member]):
    """`key` names a member, so that the selection stays on it when the list changes."""

    moved = Signal(object)
    """A key has moved the selection to this item."""

    def __init__(
        self, name: str, describe: Callable[[Member], Row], key: Callable[[Member], Hashable]
    ) -> None:
        super().__init__(name, self._row)
        self.setUniformItemSizes(False)
        self._describe, self._key = describe, key
        self._entries: Sequence[Group[Member] | Member] = ()
        self._opened: dict[str, bool] = {}
        self.picked.connect(self._fold)

    @property
    def members(self) -> list[Member]:
        """In their order, the folded among them."""
        return _members(self._entries)

    def selected_members(self) -> list[Member]:
        """A heading stands for all of its group."""
        return [*{self._key(member): member for member in _members(self.selected())}.values()]

    def show_entries(self, entries: Sequence[Group[Member] | Member]) -> None:
        current = self.currentIndex().row()
        was = self._name(self.items[current]) if self.selected() and current >= 0 else None
        self._entries, items = entries, list[Group[Member] | Member]()
        if not entries:
            self._opened.clear()
        for entry in entries:
            items.append(entry)
            if isinstance(entry, Group) and self._is_open(entry):
                items += entry.members
        now = (number for number, item in enumerate(items) if self._name(item) == was)
        self.show_items(items, next(now, None))

    def go_to(self, member: Member) -> None:
        """Its group opens."""
        key = self._key(member)
        for entry in self._entries:
            if isinstance(entry, Group) and key in map(self._key, entry.members):
                self._opened[entry.name] = True
        self.show_entries(self._entries)
        self.choose([*map(self._name, self.items)].index(key))
        self.setFocus()
        self.picked.emit(member)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if 0 <= (now := self.currentIndex().row()) != before:
            self.moved.emit(self.items[now])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A choice can bring buttons or a longer verdict, which must not cover its row."""
        super().resizeEvent(event)
        if self.hasFocus():
            self.scrollTo(self.currentIndex())

    def _name(self, item: Group[Member] | Member) -> Hashable:
        return (Group, item.name) if isinstance(item, Group) else self._key(item)

    def _is_open(self, group: Group[Member]) -> bool:
        return self._opened.get(group.name, group.is_open)

    def _row(self, item: Group[Member] | Member) -> Row:
        if isinstance(item, Group):
            return replace(item.heading, is_open=self._is_open(item))
        return self._describe(item)

    def _fold(self, item: Group[Member] | Member) -> None:
        if isinstance(item, Group):
            self._opened[item.name] = not self._is_open(item)
            self.show_entries(self._entries)


def bind(widget: QWidget, keys: Mapping[str, Callable[[], object]]) -> None:
    """They work only while the focus is in `widget`, so they never take a letter from the draft."""
    for key, run in keys.items():
        context = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(QKeySequence(key), widget, run, context).setAutoRepeat(False)


def _members(entries: Sequence[Group[Member] | Member]) -> list[Member]:
    return [
        m for entry in entries for m in (entry.members if isinstance(entry, Group) else [entry])
    ]
