"""Unasked advice: that a profile holds two kinds of writing, or that a draft fits another."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from ownhand import posting
from ownhand_desktop.compare.requests import SPLIT_DECLINED, Advice, FindFit, Split, Survey
from ownhand_desktop.dialogs import EntryDialog, line
from ownhand_desktop.messages import Topic
from ownhand_desktop.session import Session

if TYPE_CHECKING:
    from ownhand.library import Library

_PAUSE_MILLISECONDS = 1500


class Advisor(QObject):
    """What fails here is not reported, since nobody asked."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._document, self._worker = session.document, session.workers.engine
        self._keeper, self._messages = session.profiles, session.messages
        self._profile: str | None = None
        self._advice: Advice | None = None
        self._told: str | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._find_fit)
        session.document.contentsChanged.connect(self._follow_draft)
        session.draft_opened.connect(self._forget_fit)
        session.profile_changed.connect(self._survey)
        session.models_changed.connect(self._survey)

    def _survey(self) -> None:
        profile = self._keeper.profile
        self._worker.cancel_lane(Survey.lane)
        if profile != self._profile:
            self._profile = profile
            self._take(None)
        if profile is not None:
            self._worker.submit(Survey(profile, self._advice), self._take)

    def _forget_fit(self) -> None:
        self._told = None
        self._messages.withdraw(Topic.FIT)
        self._follow_draft()

    def ask_to_split(self, split: Split) -> None:
        def move(dialog: EntryDialog) -> None:
            (name,) = dialog.values()

            def work(library: "Library") -> str:
                is_own = split.profile in posting.own_profiles(library)
                library.store.split_profile(split.profile, split.moving, name)
                posting.mark_own(library, name, is_own)
                return f"Moved {len(split.moving):,} samples to “{name}”."

            self._keeper.change(work, dialog=dialog)

        parts = [
            "\n    ".join([f"{len(kind.members):,} samples like these {fate}:", *kind.examples])
            for kind, fate in zip(split.kinds, ("stay", "move to a new profile"), strict=True)
        ]
        title, fields = f"Split “{split.profile}”", [line("Name of the new profile")]
        EntryDialog(self._keeper.window, title, "\n\n".join(parts), fields, move)

    def _take(self, advice: Advice | None) -> None:
        if advice is self._advice:
            return
        self._advice = advice
        self._forget_fit()
        self._messages.withdraw(Topic.SPLIT)
        if advice and (split := advice.split):
            message = f"“{split.profile}” seems to hold two different kinds of writing."
            answers = {"Split…": lambda: self.ask_to_split(split), "Never": self._decline}
            self._messages.post(Topic.SPLIT, message, answers)

    def _decline(self) -> None:
        profile = self._profile
        self._keeper.change(
            lambda library: library.store.preferences.set(SPLIT_DECLINED, True, profile=profile)
        )

    def _follow_draft(self) -> None:
        self._worker.cancel_lane(FindFit.lane)
        if self._advice and self._advice.rivals:
            self._pause.start()

    def _find_fit(self) -> None:
        if self._advice and self._advice.rivals:
            self._worker.submit(FindFit(self._document.text(), self._advice.rivals), self._tell_fit)

    def _tell_fit(self, name: str | None) -> None:
        """Once for each draft and profile, so that a dismissed note stays away."""
        if name is None:
            # A note that went away by itself was not dismissed, and may come back.
            self._told = None if Topic.FIT in self._messages.waiting else self._told
            self._messages.withdraw(Topic.FIT)
        elif name != self._told:
            self._told = name
            message = f"This draft reads more like “{name}” than “{self._profile}”."
            answers = {"Use that profile": lambda: self._keeper.reload(name)}
            self._messages.post(Topic.FIT, message, answers)
