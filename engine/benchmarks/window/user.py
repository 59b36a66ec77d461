"""A user who acts at random, and who notices when text is lost or a hidden detail is copied."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random

import regex
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QPushButton

from benchmarks.window.driving import pause, settle, settle_review
from ownhand.privacy.decisions import DROP, KEEP, PROPOSAL, Choice
from ownhand_desktop.dialogs import EntryDialog
from ownhand_desktop.review.detail_choices import decide
from ownhand_desktop.window import Window

_PAUSES = (0, 0, 0.005, 0.02, 0.1, 0.4)
_NAMES = ("Greta Lindqvist", "Tobias Achebe", "Marta Szymanski", "Rohan Castellano")
_SECRET = regex.compile(rf"desk\d+@example\.org|{'|'.join(_NAMES)}")
_TYPED = regex.compile(r"\bqx[a-j]+\b")
_NOTHING = "nothing was copied"


@dataclass
class Tally:
    lost: list[str] = field(default_factory=list)
    leaked: list[str] = field(default_factory=list)
    decisions: int = 0
    finished: int = 0
    copies: int = 0
    copies_with_hidden: int = 0
    """Copies that went through while the draft had a hidden detail."""
    copies_stopped: int = 0


class User:
    def __init__(self, window: Window, posts: Sequence[str], random: Random, tally: Tally) -> None:
        self._window, self._posts, self._random, self._tally = window, posts, random, tally
        self._session, self._editor = window.session, window.page.editor
        self.drafts: dict[str, str] = {}
        """What each stored draft should hold. A purged one holds nothing."""
        self._numbers = count()
        self._hidden, self._kept = set[str](), set[str]()
        commands, drafts, page = window.commands, window.drafts, window.page
        page.suggesting.takes_small_model = True
        jobs = [*commands.starting, page.suggesting.sentence_action, window.side.insight.action]
        self._editing: dict[Callable[[], object], int] = {
            self._type: 24,
            self._paste: 7,
            lambda: QTest.keyClick(self._editor, Qt.Key.Key_Backspace): 5,
            lambda: QTest.keyClick(self._editor, Qt.Key.Key_Tab): 4,
            self._editor.undo: 8,
            self._editor.redo: 3,
            self._decide_detail: 7,
            self._use_card: 6,
            lambda: self._click(window.side.review.wording.mine_button): 1,
            lambda: self._click(window.side.review.wording.new_button): 1,
            commands.discard.trigger: 1,
        }
        self._others: dict[Callable[[], object], int] = {
            self._move: 6,
            lambda: self._start(jobs): 8,
            self._anonymize: 5,
            self._copy: 9,
            self._finish: 2,
            lambda: self._start(page.view_actions): 2,
            commands.cancel.trigger: 3,
            self._switch_profile: 3,
            self._add_profile: 2,
            window.samples.managing.delete.trigger: 1,
            lambda: self._start([drafts.new_action] * 2 + [drafts.private_action]): 2,
            self._open_another: 2,
        }
        self._session.autosave.changed.connect(self._record)
        self._session.reviewing.changed.connect(self._watch_details)
        self._session.draft_opened.connect(self._begin_draft)

    def act(self) -> None:
        """Outside a review only editing changes the text. In one, nothing loses what was typed."""
        session, weights = self._session, self._editing | self._others
        (action,) = self._random.choices(list(weights), list(weights.values()))
        if action in self._editing:
            action()
            self._answer_dialogs()
        key, text, before = (
            session.autosave.draft.key,
            self._editor.text(),
            session.reviewing.review,
        )
        if action in self._others:
            action()
        self._answer_dialogs()
        pause(self._random.choice(_PAUSES))
        if session.autosave.draft.key != key:
            return
        self._keep_own_words()
        now, review = self._editor.text(), session.reviewing.review
        if before is None and review is None and now != text:
            self._tally.lost.append("the open draft")
        held = f"{now} {review.post.original if review else ''}".lower()
        if any(word not in held for word in _TYPED.findall(text)):
            self._tally.lost.append("words typed in a review")
        if self._random.random() < 0.3 and (review := session.reviewing.current()):
            self._tally.lost += ["the review's own text"] * (review.result.text != now)

    def _keep_own_words(self) -> None:
        """The tagger may take a made-up word for a name. Keeping it must then bring it back."""
        reviewing = self._session.reviewing
        if (review := reviewing.review) is None or not reviewing.is_in_step:
            return
        keys = [
            mention.finding.key
            for typed in review.decisions.typed
            for mention in typed.mentions
            if any(w not in review.result.text for w in _TYPED.findall(mention.span.of(typed.text)))
        ]
        if keys:
            reviewing.decide(review.decisions.with_details(keys, KEEP))

    def _record(self) -> None:
        if not self._session.is_private:
            self.drafts[self._session.autosave.draft.key] = self._editor.text()

    def _begin_draft(self) -> None:
        self._hidden.clear()
        self._watch_details()

    def _watch_details(self) -> None:
        """A secret counts as hidden once a review has taken it off the screen."""
        if (review := self._session.reviewing.review) and review.is_for_posting:
            found = {finding.span.of(review.post.original) for finding in review.post.findings}
            secrets = {words for words in found if _SECRET.fullmatch(words)}
            self._hidden |= {secret for secret in secrets if secret not in review.result.text}

    def _copy(self) -> None:
        clipboard, tally = QApplication.clipboard(), self._tally
        clipboard.setText(_NOTHING)
        if self._editor.isVisible() and self._random.random() < 0.3:
            self._editor.selectAll()
            QTest.keyClick(self._editor, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
            self._editor.moveCursor(QTextCursor.MoveOperation.End)
        else:
            self._window.commands.copy.trigger()
        for box in self._dialogs():
            box.reject()
            tally.copies_stopped += 1
        if (copied := clipboard.text()) != _NOTHING:
            hidden = self._hidden - self._kept
            tally.copies += 1
            tally.copies_with_hidden += bool(hidden)
            tally.leaked += ["a hidden detail" for secret in hidden if secret in copied]
            is_shown = self._editor.isVisible() and copied == self._editor.text()
            tally.leaked += ["a text that was not on the screen"] * (not is_shown)

    def _type(self) -> None:
        words = self._random.choice(self._posts).encode("ascii", "ignore").decode().split()[:1]
        own = "qx" + "".join("abcdefghij"[int(digit)] for digit in str(next(self._numbers)))
        if self._hidden and self._random.random() < 0.05:
            words = [self._random.choice(sorted(self._hidden))]
        self._insert(f" {' '.join([*words, own])} ", QTest.keyClicks)

    def _paste(self) -> None:
        address, name = f"desk{next(self._numbers)}@example.org", self._random.choice(_NAMES)
        secret = self._random.choice(
            ["", f"Write to {address} about it.", f"My boss {name} knows."]
        )
        pasted = f" {self._random.choice(self._posts)} 😀 {secret}\n\n"
        self._insert(pasted, lambda editor, text: editor.insertPlainText(text))

    def _insert(self, added: str, put: Callable[..., None]) -> None:
        text, place = self._editor.text(), self._editor.selection()
        put(self._editor, added)
        if self._editor.text() != text[: place.start] + added + text[place.end :]:
            self._tally.lost.append("typing")

    def _decide_detail(self) -> None:
        if (review := self._session.reviewing.current()) and review.details:
            choices = [PROPOSAL, PROPOSAL, KEEP, DROP, Choice("own", "someone")]
            detail, choice = self._random.choice(review.details), self._random.choice(choices)
            if choice == KEEP:
                self._kept.update(s for s in self._hidden if s in detail.text or detail.text in s)
            decide(self._session.reviewing, [detail], choice)
            self._tally.decisions += 1

    def _use_card(self) -> None:
        card = self._window.page.card
        self._random.choice(self._window.page.mark_actions).trigger()
        if card.mark is not None and card.mark.finding is None:
            self._tally.decisions += 1
            if card.wordings.items and self._random.random() < 0.4:
                card.wordings.picked.emit(self._random.choice(card.wordings.items))
            else:
                self._random.choice([card.mine_button, card.again_button, card.own_button]).click()

    def _anonymize(self) -> None:
        self._window.commands.anonymize.trigger()
        self._answer_dialogs()
        settle_review(self._window)

    def _finish(self) -> None:
        key, is_private = self._session.autosave.draft.key, self._session.is_private
        had_review = self._session.reviewing.current() is not None
        self._window.commands.finish.trigger()
        self._answer_dialogs()
        self._tally.finished += had_review and self._session.reviewing.review is None
        if key != self._session.autosave.draft.key and not is_private:
            self.drafts[key] = ""

    def _click(self, button: QPushButton) -> None:
        if self._session.reviewing.review is not None:
            button.click()

    def _move(self) -> None:
        keys = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End, Qt.Key.Key_Left
        held = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
        QTest.keyClick(self._editor, self._random.choice(keys), self._random.choice(held))

    def _start(self, actions: Sequence[QAction]) -> None:
        self._random.choice(actions).trigger()
        if self._random.random() < 0.3:
            self._answer_dialogs()
            settle(self._window)

    def _open_another(self) -> None:
        rows = self._window.draft_list.rows
        rows.picked.emit(self._random.choice(rows.items))

    def _switch_profile(self) -> None:
        if names := self._session.profiles.names:
            self._session.profiles.choose(self._random.choice(names))

    def _add_profile(self) -> None:
        name = f"writer {self._random.randrange(4)}"
        samples = [(post, "") for post in self._random.sample(self._posts, 8)]
        self._session.profiles.change(
            lambda library: library.store.add_samples(name, samples), then_choose=name
        )

    def _dialogs(self) -> list[QDialog]:
        return [dialog for dialog in self._window.findChildren(QDialog) if dialog.isVisible()]

    def _answer_dialogs(self) -> None:
        for dialog in self._dialogs():
            if isinstance(dialog, QMessageBox):
                self._random.choice(dialog.buttons()).click()
            elif isinstance(dialog, EntryDialog):
                QTest.keyClicks(dialog.fields[0], "These are my own words.")
                dialog.buttons.accepted.emit()
                dialog.reject()
            else:
                dialog.reject()
