"""Keeps the open review and the draft's text in step, whichever of them changes."""

from dataclasses import replace
from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, QTimer, Signal

from ownhand.privacy.decisions import Decisions
from ownhand.privacy.result import Mark
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.review.diff import line_changes
from ownhand_desktop.review.review import Review

View: TypeAlias = Literal["result", "changes", "original"]
Step: TypeAlias = Literal["details", "wording", "ready"]

_PAUSE_MILLISECONDS = 350
_UNDOABLE = 50


class Reviewing(QObject):
    changed = Signal()
    """`review` is another."""
    turned = Signal()
    """`view` or `step` is another."""
    pointed = Signal(object, bool)
    """A Mark to bring into sight, and whether to open its card."""

    def __init__(self, document: DraftText) -> None:
        super().__init__(document)
        self.review: Review | None = None
        """It lags behind typing, where `current` does not."""
        self.view: View = "result"
        self.step: Step = "details"
        self.hidden: set[str] = set()
        """Words that a review of this draft has hidden. Undo can bring them back."""
        self.copied: Review | None = None
        """The review as it was when its result was last copied."""
        self._document = document
        self._by_text: dict[int, Review | None] = {}
        """Undo and Redo change only the text, which then finds its decisions here."""
        self._streamed_at: int | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.current)
        document.contentsChanged.connect(self._follow)

    @property
    def is_in_step(self) -> bool:
        return self.review is not None and self.review.result.text == self._document.text()

    def current(self) -> Review | None:
        """With all that has been typed."""
        self._pause.stop()
        review, text = self.review, self._document.text()
        if review is not None and review.result.text == text:
            return review
        if hash(text) in self._by_text and (review is None or review.stage != "begun"):
            self._set(self._by_text[hash(text)])
        elif review is not None:
            self._set(review.typed(text))
        return self.review

    def load(self, review: Review | None) -> None:
        """For a draft that has just been opened. Its text may be a moment newer than `review`."""
        self._by_text, self.hidden, self.copied = {}, set(), None
        self.turn("result", "wording" if review and not review.is_for_posting else "details")
        self._set(review and review.typed(self._document.text()))

    def begin(self, review: Review) -> None:
        """On the text as it is."""
        self._by_text, self._streamed_at = {hash(review.result.text): None}, None
        self.turn("result", "details" if review.is_for_posting else "wording")
        self._set(review)

    def show(self, review: Review, *, is_streamed: bool = False) -> None:
        """`review` must come from `current`. What one run streams in is one step of Undo."""
        document, text = self._document, review.result.text
        if (old := document.text()) != text:
            document.is_assisted = True
            joins_last = is_streamed and self._streamed_at == document.revision()
            document.replace(line_changes(old, text), joins_last=joins_last)
            self._streamed_at = document.revision() if is_streamed else None
        self._set(review)

    def decide(self, decisions: Decisions) -> None:
        if self.review is not None:
            self.show(replace(self.review, decisions=decisions))

    def finish(self) -> None:
        """The result is the draft from now on."""
        self.current()
        self._by_text = {}
        self._set(None)

    def discard(self) -> None:
        """Back to the original. Undo brings the review back."""
        if (review := self.current()) is not None:
            original = review.post.original
            if original != review.result.text:
                self._document.replace(line_changes(review.result.text, original))
            self._by_text[hash(original)] = None
            self._set(None)

    def turn(self, view: View | None = None, step: Step | None = None) -> None:
        before = self.view, self.step
        self.view, self.step = view or self.view, step or self.step
        if (self.view, self.step) != before:
            self.turned.emit()

    def note_copy(self) -> None:
        self.copied = self.review
        if self.review is not None and self.review.is_for_posting:
            self.step = "ready"
        self.turned.emit()

    def point_at(self, mark: Mark, *, opens_card: bool = False) -> None:
        self.turn("result")
        self.pointed.emit(mark, opens_card)

    def _follow(self) -> None:
        if self.review is not None or self._by_text:
            self._pause.start()

    def _set(self, review: Review | None) -> None:
        if review is self.review:
            return
        self.review = review
        if review is None:
            self.turn("result")
        elif review.stage != "begun":
            if review.is_for_posting:
                kept = {f.span.of(review.post.original) for f in review.post.findings}
                self.hidden = (self.hidden - kept) | review.hidden
            self._by_text[hash(review.result.text)] = review
            remembered = [
                key for key, known in self._by_text.items() if known not in (None, review)
            ]
            for key in remembered[:-_UNDOABLE]:
                del self._by_text[key]
        self.changed.emit()
