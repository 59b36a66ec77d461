"""Offers the writer's own phrase at once, then the model's first word, then the words after it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ownhand.errors import OwnhandError
from ownhand.models.catalogue import locate, lookup
from ownhand.suggest.suggestion import Suggestion, first_word, is_sure_phrase
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.editor.requests import LearnVoice, Offer, ReadSamples, Suggest
from ownhand_desktop.session import Session

if TYPE_CHECKING:
    from ownhand.suggest.voice import Voice

_ALTERNATIVES = 4


class Suggester(QObject):
    learned = Signal()
    answered = Signal()
    """The model has given its first word, or said that it has none."""

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(editor)
        self.is_on = self.has_model = True
        self.writer = LearnVoice(None)
        self.voice: Voice | None = None
        self._session, self._editor, self._worker = session, editor, session.workers.suggesting
        self._alternatives: list[str] = []
        self._is_owed = False
        """Whether the last keystroke came before the voice was ready."""
        editor.typed.connect(self._ask)
        editor.moved_on.connect(self._drop)
        editor.other_wanted.connect(self._cycle)
        for signal in (session.profile_changed, session.draft_opened, session.options.changed):
            signal.connect(self._follow)
        session.reviewing.changed.connect(self._follow_review)
        session.models_changed.connect(self._follow_choice)
        session.choices.changed.connect(self._follow_choice)
        self._read_choice()

    def _read_choice(self) -> None:
        wanted = self._session.choices["suggestions"]
        self.is_on = wanted != "off"
        self.has_model = wanted == "all" and locate(lookup("suggest")) is not None

    def _follow_choice(self, name: str = "suggestions") -> None:
        if name == "suggestions":
            self._read_choice()
            self._follow()

    def _follow_review(self) -> None:
        if self._wanted() != self.writer:
            self._follow()

    def _wanted(self) -> LearnVoice:
        """A suggestion from the samples would put the writer's style back into a post."""
        session, review = self._session, self._session.reviewing.review
        is_anonymous = session.is_private or (review is not None and review.is_for_posting)
        return LearnVoice(session.profile, session.options.blend, is_anonymous)

    def _follow(self) -> None:
        """Nothing is offered meanwhile, since the old voice may hold what was just deleted."""

        def take(voice: "Voice") -> None:
            self.voice = voice
            self.learned.emit()
            # What fails here fails again, and is reported, at the first keystroke.
            if self.is_on and self.has_model:
                self._worker.submit(ReadSamples(voice))
            if self._is_owed:
                self._ask()

        self._editor.dismiss()
        self.writer, self.voice = self._wanted(), None
        self._worker.submit(self.writer, take)

    def _ask(self) -> None:
        voice, self._is_owed = self.voice, self.voice is None
        if voice is None or not (self.is_on and self._editor.can_suggest()):
            return
        prefix, is_answered = self._editor.prefix(), False

        def take(added: str | None) -> None:
            nonlocal is_answered
            if added:
                self._show(added)
            if not is_answered:
                is_answered = True
                self.answered.emit()

        # On this thread, so that no job on the worker can hold it up.
        for phrase in voice.suggest(prefix, 1):
            if is_sure_phrase(prefix, phrase, self.has_model):
                self._show(phrase.text)
        if self.has_model:
            self._worker.submit(Offer(voice, prefix), take, self._fail, shared=take)

    def _show(self, added: str) -> None:
        """What agrees with the ghost and adds nothing to it would only make it flicker."""
        ghost = self._editor.ghost
        if first_word(added) != first_word(ghost) or len(added) > len(ghost):
            self._editor.show_ghost(added)

    def _cycle(self, step: int) -> None:
        ghost = self._editor.ghost

        def take(found: list[Suggestion]) -> None:
            others = [s.text for s in found if first_word(s.text) != first_word(ghost)]
            self._alternatives = [ghost, *others] if ghost else others
            if others:
                self._editor.show_ghost(others[0 if step > 0 else -1])

        if ghost in self._alternatives:
            place = self._alternatives.index(ghost) + step
            self._editor.show_ghost(self._alternatives[place % len(self._alternatives)])
        elif self.voice and self._editor.can_suggest():
            prefix = self._editor.prefix()
            if self.has_model:
                request = Suggest(self.voice, prefix, _ALTERNATIVES)
                self._worker.submit(request, take, self._fail)
            else:
                take(self.voice.suggest(prefix, _ALTERNATIVES))

    def _drop(self) -> None:
        self._alternatives, self._is_owed = [], False
        self._worker.cancel_lane(Suggest.lane)

    def _fail(self, error: OwnhandError) -> None:
        """Once: a broken model would otherwise be loaded again at every key."""
        self.has_model = False
        self._session.messages.tell(error)
