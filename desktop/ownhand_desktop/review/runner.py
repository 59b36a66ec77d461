"""Runs Rewrite, Rephrase, Anonymize and Check, and brings what they find into the review."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from ownhand.errors import OwnhandError
from ownhand.privacy.post import Post
from ownhand.text.edits import Span
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.messages import Messages, Topic
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.review import requests
from ownhand_desktop.review.options import Options
from ownhand_desktop.review.requests import Aim, Progress
from ownhand_desktop.review.review import Goal, Review
from ownhand_desktop.review.reviewing import Reviewing
from ownhand_desktop.worker import Worker

_DRAW_MILLISECONDS = 150
_EMPTY = "The draft is empty. Write or paste something first."
_NO_VOICE = "To rewrite in your voice, Ownhand needs some of your writing."


class Runner(QObject):
    changed = Signal()
    """`doing`, `stage`, `percent` or `seconds_left` is another."""
    samples_wanted = Signal()

    def __init__(
        self,
        document: DraftText,
        reviewing: Reviewing,
        options: Options,
        profiles: Keeper,
        worker: Worker,
        messages: Messages,
    ) -> None:
        super().__init__(reviewing)
        self._document, self._reviewing, self._options = document, reviewing, options
        self._profiles, self._worker, self._messages = profiles, worker, messages
        self.doing, self.stage, self.percent = "", "", 0
        self.seconds_left: float | None = None
        self._hurry = Event()
        self._due: Callable[[], object] | None = None
        # The engine may answer faster than a long text can be drawn.
        self._soon = QTimer(self, singleShot=True, interval=_DRAW_MILLISECONDS)
        self._soon.timeout.connect(lambda: self._due and self._due())
        reviewing.changed.connect(self._follow_review)

    @property
    def is_running(self) -> bool:
        return bool(self.doing)

    def anonymize(self) -> None:
        """Always the whole draft: a forgotten selection must not leave the rest as it was."""
        self._prepare_post(is_rewording=True)

    def check(self) -> None:
        self._prepare_post(is_rewording=False)

    def rewrite(self, selection: Span | None = None) -> None:
        """The sentences that `selection` touches, or all of them."""
        if self._profiles.profile is None:
            answers = {"Add my writing": self.samples_wanted.emit}
            self._messages.post(Topic.PROBLEM, _NO_VOICE, answers)
        elif review := self._review_for("rewrite", selection):
            span = review.source_of(selection) if selection else None
            last = review.post if span else Post(review.for_second_run()[0], ())
            request = requests.Rewrite(self._aim(), last, span)
            self._run("Rewriting", request, lambda: self.rewrite(selection))

    def rephrase(self, selection: Span) -> None:
        """In a post that is being anonymized, the other wordings are anonymous too."""
        review = self._reviewing.current()
        if not (review and (review.is_for_posting or self.is_running)):
            review = self._review_for("rewrite", selection)
        if review:
            self.try_again(review.source_of(selection))

    def try_again(self, source: Span) -> None:
        """More wordings of `source`, a span of the original."""

        def take(post: Post) -> None:
            review = self._reviewing.current()
            self._stop()
            if review is not None:
                stage = "whole" if review.stage == "begun" else review.stage
                self._offer(replace(review, post=post, stage=stage), source)

        review = self._reviewing.current()
        if review is None or self.is_running:
            self._messages.announce("Other wordings can be asked for once this run has ended.")
            return
        kind = requests.RewordPost if review.is_for_posting else requests.Rephrase
        self._begin("Finding other wordings")
        request = kind(self._aim(), review.post, source)
        self._worker.submit(request, take, self._fail, self._advance)

    def hurry(self) -> None:
        self._hurry.set()

    def cancel(self) -> None:
        """What has come so far stays."""
        self._stop()
        if (review := self._reviewing.review) and review.stage == "begun":
            self._reviewing.finish()

    def _prepare_post(self, *, is_rewording: bool) -> None:
        if review := self._review_for("anonymize"):
            original, decisions = review.for_second_run()
            if is_rewording:
                request = requests.Anonymize(self._aim(), original, decisions)
                self._run("Anonymizing", request, self.anonymize)
            else:
                self._run(
                    "Checking", requests.Check(self._aim(), original, review.post), self.check
                )

    def _review_for(self, goal: Goal, selection: Span | None = None) -> Review | None:
        """The open review goes on if it has this aim. Otherwise its result is the new original."""
        review, text = self._reviewing.current(), self._document.text()
        if not text.strip():
            self._messages.tell(_EMPTY)
            return None
        # The engine sees only the original, which lacks what was typed.
        source = review.source_of(selection) if review and selection else None
        is_typed = review and source and any(t.span.touches(source) for t in review.decisions.typed)
        if not review or review.goal != goal or is_typed:
            self._stop()
            self._reviewing.begin(review := Review(goal, Post(text, ()), stage="begun"))
        return review

    def _aim(self) -> Aim:
        self._hurry = Event()
        options = self._options
        return Aim(self._profiles.profile, options.settings(self._hurry), options.blend)

    def _run(self, doing: str, request: requests.Propose, again: Callable[[], object]) -> None:
        def take(post: Post, *, is_whole: bool) -> None:
            self._due, review = None, self._reviewing.current()
            if review is None:
                return
            decisions = review.decisions
            if is_first[0] or post.original != review.post.original:
                original, folded = review.for_second_run()
                if post.original == original:
                    decisions = folded
                elif post.original != review.post.original:
                    again()  # Sentences were added before the first answer came.
                    return
            is_first[0] = False
            if is_whole:
                self._stop()
            new = Review(review.goal, post, decisions, "whole" if is_whole else "partial")
            self._reviewing.show(new, is_streamed=True)

        def stream(progress: Progress) -> None:
            post, self.seconds_left = progress
            self._due = lambda: take(post, is_whole=False)
            self.changed.emit()
            if not self._soon.isActive():
                self._soon.start()

        is_first = [True]
        self._begin(doing)
        self._worker.submit(
            request, lambda post: take(post, is_whole=True), self._fail, self._advance, stream
        )

    def _offer(self, review: Review, source: Span) -> None:
        """A wording of the whole sentence takes the place of the choices about its parts."""
        proposed = {edit.span for edit in review.post.wording}
        wordings = {
            span: wording
            for span, wording in review.decisions.wordings.items()
            if span in proposed or not span.overlaps(source)
        }
        review = review.decided(replace(review.decisions, wordings=wordings))
        self._reviewing.show(review)
        if span := next((span for span in sorted(proposed) if span.overlaps(source)), None):
            self._reviewing.point_at(review.mark_of(span), opens_card=True)

    def _follow_review(self) -> None:
        if self._reviewing.review is None:
            self._stop()

    def _begin(self, doing: str) -> None:
        self._messages.withdraw(Topic.PROBLEM)
        self._messages.announce("")
        self.doing, self.seconds_left, self._due = doing, None, None
        self._advance(0, "")

    def _advance(self, percent: int, stage: str) -> None:
        self.percent, self.stage = percent, stage
        self.changed.emit()

    def _fail(self, error: OwnhandError) -> None:
        self.cancel()
        self._messages.tell(error)

    def _stop(self) -> None:
        self._worker.cancel_lane(requests.Propose.lane)
        self._due = None
        if self.doing:
            self.doing = ""
            self.changed.emit()
