"""Seeded random actions of a user, checked against a record of what each draft should hold."""

import ctypes
import gc
import logging
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMessageBox

from benchmarks.window.driving import opened_window, pause, settle, wait
from ownhand.library import Library
from ownhand_desktop.drafts.browser import Browser
from ownhand_desktop.faults import log_fault
from ownhand_desktop.window import Window

_PARTS = 8
_MAPPED, _IN_USE = 4, 7  # Fields of mallinfo2.
_PAUSES = (0, 0, 0.005, 0.02, 0.1, 0.4)


@dataclass
class Outcome:
    faults: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    drafts: int = 0
    applied: int = 0
    threads: list[int] = field(default_factory=list)
    megabytes: list[int] = field(default_factory=list)
    """Like `threads`, after each eighth of the run. Linux only."""
    allocated: list[int] = field(default_factory=list)
    """Megabytes in use from glibc's allocator, which keeps freed ones resident."""
    objects: list[int] = field(default_factory=list)
    """Of Python's, at the same times."""


def play(posts: Sequence[str], count: int, seed: int) -> Outcome:
    """On the store that the environment names, which must have a profile."""
    outcome, log, hook = Outcome(), BufferingHandler(count), sys.excepthook
    logging.getLogger("ownhand_desktop").addHandler(log)
    sys.excepthook = lambda _kind, error, _traceback: log_fault(error)
    try:
        with opened_window() as window:
            user = _User(window, posts, Random(seed), outcome)
            for _ in range(_PARTS):
                for _ in range(count // _PARTS):
                    user.act()
                window.cancel_button.click()
                settle(window)
                _take_stock(outcome)
            wait(lambda: window.drafts.autosave.is_saved)
    finally:
        sys.excepthook = hook
        logging.getLogger("ownhand_desktop").removeHandler(log)
    outcome.faults = [record.getMessage() for record in log.buffer]
    with closing(Library()) as library:
        for key, text in user.drafts.items():
            stored = library.store.drafts.load(key)
            outcome.drafts += 1
            if (stored.text if stored else "") != text:
                outcome.lost.append("a stored draft")
    return outcome


def _take_stock(outcome: Outcome) -> None:
    gc.collect()
    outcome.objects.append(len(gc.get_objects()))
    if (status := Path("/proc/self/status")).exists():
        fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
        outcome.threads.append(int(fields["Threads"]))
        outcome.megabytes.append(int(fields["VmRSS"].split()[0]) // 1024)
        if mallinfo := getattr(ctypes.CDLL(None), "mallinfo2", None):
            mallinfo.restype = _Mallinfo
            counts = mallinfo().counts
            outcome.allocated.append((counts[_MAPPED] + counts[_IN_USE]) // 2**20)


class _Mallinfo(ctypes.Structure):
    _fields_ = (("counts", ctypes.c_size_t * 10),)


class _User:
    def __init__(
        self, window: Window, posts: Sequence[str], random: Random, outcome: Outcome
    ) -> None:
        self.window, self._posts, self._random, self._outcome = window, posts, random, outcome
        self.drafts: dict[str, str] = {}
        revising, drafts, commands = window.revising, window.drafts, window.commands
        jobs = [*revising.menu_actions, commands.sentence_action, window.insight.action]
        self._editing: dict[Callable[[], object], int] = {
            self._type: 30,
            self._paste: 6,
            lambda: QTest.keyClick(window.editor, Qt.Key.Key_Backspace): 6,
            lambda: QTest.keyClick(window.editor, Qt.Key.Key_Tab): 5,
            window.undo_action.trigger: 8,
            window.editor.redo: 3,
            self._apply: 5,
            self._anonymize_and_apply: 1,
        }
        self._others: dict[Callable[[], object], int] = {
            self._move: 6,
            lambda: self._start(jobs): 12,
            window.cancel_button.click: 5,
            self._switch_profile: 4,
            self._add_profile: 2,
            window.profiles.managing.delete.trigger: 1,
            lambda: self._start([drafts.new_action] * 2 + [drafts.private_action]): 3,
            drafts.list_action.trigger: 2,
        }

    def act(self) -> None:
        """What is no edit, and all that goes on in the background, must leave the text alone."""
        editor, weights = self.window.editor, self._editing | self._others
        (action,) = self._random.choices(list(weights), list(weights.values()))
        if action in self._editing:
            action()
        key, text = self._record()
        if action in self._others:
            action()
        self._answer_dialogs()
        pause(self._random.choice(_PAUSES))
        now = self.window.drafts.autosave.draft.key
        if editor.text() != (text if now == key else self.drafts.get(now, "")):
            self._outcome.lost.append("the open draft")

    def _record(self) -> tuple[str, str]:
        key, text = self.window.drafts.autosave.draft.key, self.window.editor.text()
        if not self.window.drafts.is_private:
            self.drafts[key] = text
        return key, text

    def _type(self) -> None:
        words = self._random.choice(self._posts).encode("ascii", "ignore").decode().split()[:2]
        self._insert(" ".join(words) + " ", QTest.keyClicks)

    def _paste(self) -> None:
        pasted = self._random.choice(self._posts) + " 😀\n\n"
        self._insert(pasted, lambda editor, text: editor.insertPlainText(text))

    def _insert(self, added: str, put: Callable[..., None]) -> None:
        editor = self.window.editor
        text, place = editor.text(), editor.selection()
        put(editor, added)
        if editor.text() != text[: place.start] + added + text[place.end :]:
            self._outcome.lost.append("typing")

    def _apply(self) -> None:
        button = self.window.review.apply_button
        if button.isVisible() and button.isEnabled():
            button.click()
            self._outcome.applied += 1

    def _anonymize_and_apply(self) -> None:
        """By chance alone, most reviews are stale before Apply comes up."""
        self.window.anonymize_action.trigger()
        self._answer_dialogs()
        settle(self.window)
        self._apply()

    def _move(self) -> None:
        keys = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End, Qt.Key.Key_Left
        held = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
        QTest.keyClick(self.window.editor, self._random.choice(keys), self._random.choice(held))

    def _start(self, actions: Sequence[QAction]) -> None:
        self._random.choice(actions).trigger()
        if self._random.random() < 0.3:
            self._answer_dialogs()
            settle(self.window)

    def _switch_profile(self) -> None:
        profiles = self.window.profiles.profiles
        profiles.setCurrentRow(self._random.randrange(max(profiles.count(), 1)))

    def _add_profile(self) -> None:
        name = f"writer {self._random.randrange(4)}"
        samples = [(post, "") for post in self._random.sample(self._posts, 8)]
        self.window.profiles.keeper.change(
            lambda library: library.store.add_samples(name, samples), then_choose=name
        )

    def _answer_dialogs(self) -> None:
        for dialog in filter(QDialog.isVisible, self.window.findChildren(QDialog)):
            if isinstance(dialog, QMessageBox):
                self._random.choice(dialog.buttons()).click()
            elif isinstance(dialog, Browser):
                dialog.entries.setCurrentRow(self._random.randrange(dialog.entries.count()))
                dialog.buttons["Open"].click()
            else:
                dialog.reject()
