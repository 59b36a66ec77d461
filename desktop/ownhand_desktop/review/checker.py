"""Keeps the verdict up with the review, and checks what the user has typed into it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from ownhand.errors import OwnhandError
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.risk import Risk
from ownhand.privacy.verdict import Assessment, assess
from ownhand.text.edits import Span
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.review.requests import MeasureDrift, Recheck, Weigh
from ownhand_desktop.review.review import Review
from ownhand_desktop.review.reviewing import Reviewing
from ownhand_desktop.review.runner import Runner
from ownhand_desktop.worker import Worker

if TYPE_CHECKING:
    from ownhand.style.register.drift import Drift

_PAUSE_MILLISECONDS = 250


class Checker(QObject):
    changed = Signal()

    def __init__(
        self, reviewing: Reviewing, runner: Runner, profiles: Keeper, worker: Worker
    ) -> None:
        super().__init__(reviewing)
        self._reviewing, self._runner = reviewing, runner
        self._profiles, self._worker = profiles, worker
        self.suspects: set[str] = set()
        self.earlier = ""
        """An earlier anonymous post. It is not saved."""
        self.drift: Drift | None = None
        self._link: Risk | None = None
        self._weighed: str | None = None
        self._drifted: tuple[str, str] | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._check)
        reviewing.changed.connect(self._follow)
        runner.changed.connect(self._follow_run)

    @property
    def verdict(self) -> Assessment | None:
        """The details count at once, and the style as it was last weighed."""
        review = self._reviewing.review
        if review is None or not review.is_for_posting or review.stage == "begun":
            return None
        if self._link is None and not review.result.exposed:
            return None
        return assess(review.result, self._link or Risk(review.result.text))

    @property
    def is_fresh(self) -> bool:
        """Whether the verdict is of the text as it is."""
        review = self._reviewing.review
        return bool(review and review.result.is_checked and review.result.text == self._weighed)

    @property
    def pointers(self) -> list[tuple[Span, str]]:
        """The places whose style links to the writer, and why. The most telling first."""
        pointers = self._link.pointers if self._link and self.is_fresh else ()
        return [(span, pointer.reason) for pointer in pointers for span in pointer.spans]

    def weigh_again(self) -> None:
        """Call when the profiles, the suspects or the earlier post have changed."""
        self.suspects &= set(self._profiles.names) - {self._profiles.profile}
        self._weighed = None
        self._follow()

    def forget(self) -> None:
        self.earlier, self._link = "", None
        self.weigh_again()

    def _follow_run(self) -> None:
        if not self._runner.is_running:
            self._follow()

    def _follow(self) -> None:
        self._worker.cancel_lane(Weigh.lane)
        review = self._reviewing.review
        if review is None or review.stage == "begun":
            self._link = self._weighed = self._drifted = self.drift = None
        else:
            self._pause.start()
        self.changed.emit()

    def _check(self) -> None:
        review, profile = self._reviewing.review, self._profiles.profile
        if review is None or self._runner.is_running:
            return
        texts = review.post.original, review.result.text
        if review.is_for_posting and not review.result.is_checked:
            request = Recheck(profile, review.post, review.decisions)
            self._worker.submit(request, lambda found: self._take(review, found), self._fail)
        elif review.is_for_posting and not self.is_fresh:
            earlier = [self.earlier] if self.earlier.strip() else []
            weigh = Weigh(profile, sorted(self.suspects), earlier, review.result.text)
            self._worker.submit(weigh, self._take_link, self._fail)
        elif texts != self._drifted:
            self._drifted, self.drift = None, None
            self._worker.submit(MeasureDrift(*texts), lambda drift: self._take_drift(texts, drift))

    def _take(self, review: Review, decisions: Decisions) -> None:
        if self._reviewing.current() is review:
            self._reviewing.show(review.decided(decisions))

    def _take_link(self, link: Risk) -> None:
        self._link, self._weighed = link, link.text
        self.changed.emit()
        self._check()

    def _take_drift(self, texts: tuple[str, str], drift: "Drift | None") -> None:
        self._drifted, self.drift = texts, drift
        self.changed.emit()

    def _fail(self, error: OwnhandError) -> None:
        if (review := self._reviewing.review) is not None:
            self._link = Risk(review.result.text, str(error))
            self._weighed = review.result.text
            self.changed.emit()
