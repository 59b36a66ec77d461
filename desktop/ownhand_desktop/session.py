"""The current profile, draft and review. Views watch the session, and never each other."""

from typing import Literal, TypeAlias

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ownhand.store.records import Draft
from ownhand_desktop.drafts.autosave import Autosave
from ownhand_desktop.drafts.notes import Notes
from ownhand_desktop.editor.document import DraftText
from ownhand_desktop.messages import Messages, Topic
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.review.checker import Checker
from ownhand_desktop.review.options import Options
from ownhand_desktop.review.reviewing import Reviewing
from ownhand_desktop.review.runner import Runner
from ownhand_desktop.settings.choices import Choices
from ownhand_desktop.worker import Workers

Page: TypeAlias = Literal["draft", "samples"]


class Session(QObject):
    draft_opened = Signal()
    """Another draft is open, or this one has become private."""
    profile_changed = Signal()
    """Another profile is chosen, or the samples of one have changed."""
    models_changed = Signal()
    page_changed = Signal()
    highlighted = Signal(object)
    """The spans of the draft that Insight points at."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        """The parent of every dialog."""
        self.page: Page = "draft"
        self.choices, self.messages, self.options = Choices(self), Messages(self), Options(self)
        self.workers = workers = Workers(self)
        self.profiles = Keeper(window, workers.store, self.messages)
        self.document = DraftText(self)
        self.autosave = Autosave(self.document, workers.store)
        self.reviewing = Reviewing(self.document)
        self.runner = Runner(
            self.document,
            self.reviewing,
            self.options,
            self.profiles,
            workers.engine,
            self.messages,
        )
        self.checker = Checker(self.reviewing, self.runner, self.profiles, workers.engine)
        self._is_opening = False
        self.profiles.chosen.connect(self._follow_profiles)
        self.profiles.loaded.connect(self._follow_profiles)
        self.reviewing.changed.connect(self._keep_notes)
        self.options.changed.connect(self._keep_notes)
        self.runner.samples_wanted.connect(lambda: self.show_page("samples"))

    @property
    def profile(self) -> str | None:
        return self.profiles.profile

    @property
    def is_private(self) -> bool:
        return self.autosave.is_private

    def open_draft(
        self, draft: Draft, notes: Notes, *, is_private: bool = False, is_stored: bool = False
    ) -> None:
        """Saves the draft that is open, with its review."""
        self.runner.cancel()
        self.reviewing.current()
        self._is_opening = True
        self.reviewing.load(None)
        self.autosave.switch(draft, notes, is_private=is_private, is_stored=is_stored)
        self.options.begin_draft(self.autosave.notes.locked)
        self.reviewing.load(self.autosave.notes.review)
        self._is_opening = False
        self.checker.forget()
        self.messages.withdraw(Topic.PROBLEM)
        if notes.problem:
            self.messages.tell(f"{notes.problem} The draft is as that review left it.")
        self.show_page("draft")
        self.draft_opened.emit()

    def close(self) -> None:
        """Finish what is being saved, and drop all other work."""
        self.runner.cancel()
        self.autosave.finish()
        self.workers.stop()

    def show_page(self, page: Page) -> None:
        if page != self.page:
            self.page = page
            self.page_changed.emit()

    def _keep_notes(self) -> None:
        if not self._is_opening:
            review = self.reviewing.review
            kept = review if review and review.stage != "begun" else None
            self.autosave.set_notes(Notes(self.options.locked, kept))

    def _follow_profiles(self) -> None:
        blend, profiles = self.options.blend, self.profiles
        if blend and (blend[0] == profiles.profile or blend[0] not in profiles.names):
            self.options.blend = None
        self.checker.weigh_again()
        self.profile_changed.emit()
