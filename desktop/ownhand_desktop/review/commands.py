"""The menus' part of a review: starting one, its options, moving through it and ending it."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from ownhand import posting
from ownhand_desktop.dialogs import EntryDialog, Percent, box, choice, line
from ownhand_desktop.editor.editor import Editor
from ownhand_desktop.review import finishing
from ownhand_desktop.review.hiding import Hiding
from ownhand_desktop.review.requests import LoadTerms
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import action

_COPY_KEYS = "Ctrl+Shift+C"
_LOCKED = "Words or phrases that must stay as they are in this draft, one to a line."
_BLEND = "Suggestions, Rewrite and Rephrase aim between your profile and another, in this draft."
_PSEUDONYM = (
    "Posts anonymized under one name get one voice, so they may be linked to each other. Leave it "
    "empty for a fresh voice each time. The name holds for this draft, and is not saved."
)
_TERMS = "Words that must not appear in a post, one to a line: a project, a team, a nickname."


class ReviewCommands(QObject):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(session)
        self._session, self._editor, runner = session, editor, session.runner
        self.rewrite = action(
            self,
            "Rewrite in my voice",
            "Ctrl+R",
            self._rewrite,
            "Put the selected sentences, or the whole draft, into your voice",
        )
        self.rewrite.setIconText("Rewrite")
        self.rephrase = action(
            self,
            "Rephrase",
            "Ctrl+Shift+R",
            lambda: runner.rephrase(editor.selection()),
            "Other wordings of the sentence at the cursor",
        )
        self.anonymize = action(
            self,
            "Anonymize",
            "Ctrl+Shift+A",
            runner.anonymize,
            "Hide telling details, and move the wording away from yours",
        )
        self.check = action(self, "Check before posting", "Ctrl+Shift+L", runner.check)
        self.starting = [self.rewrite, self.rephrase, self.anonymize, self.check]
        self.copy = action(self, "Copy the text", _COPY_KEYS, partial(finishing.copy, session))
        self.finish = action(
            self, "Finish the review", "Ctrl+D", partial(finishing.finish, session)
        )
        self.discard = action(self, "Restore the original", "", partial(finishing.discard, session))
        self.cancel = action(self, "Cancel the run", "Ctrl+.", runner.cancel)
        self.hiding = Hiding(session, editor)
        self.ending = [self.hiding.action, self.cancel, self.finish, self.discard]
        self.lock = action(self, "Lock words…", "Ctrl+L", self._lock)
        self.blend = action(self, "Blend voices…", "", self._choose_blend)
        self.pseudonym = action(self, "Pseudonym…", "", self._choose_pseudonym)
        self.terms = action(self, "My terms…", "", self._edit_terms)
        self.options = [self.lock, self.blend, self.pseudonym, self.terms]
        editor.copy_wanted.connect(self._copy_selection)
        for signal in (
            session.reviewing.changed,
            session.draft_opened,
            session.page_changed,
            session.profiles.listed,
            runner.changed,
        ):
            signal.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        session, review = self._session, self._session.reviewing.review
        self.copy.setIconText("Copy result" if review else "Copy")
        is_post = bool(review and review.is_for_posting) or bool(session.reviewing.hidden)
        self._editor.is_copy_guarded = is_post
        # A list would copy its row, which names a hidden detail. Text boxes keep the key.
        keys = [_COPY_KEYS, "Ctrl+C"] if is_post and session.page == "draft" else [_COPY_KEYS]
        self.copy.setShortcuts([*map(QKeySequence, keys)])
        for each in (self.finish, self.discard):
            each.setEnabled(review is not None)
        self.cancel.setEnabled(session.runner.is_running)
        self.blend.setEnabled(len(session.profiles.names) > 1)
        self.terms.setEnabled(session.profile is not None)

    def _copy_selection(self, is_cut: bool) -> None:
        """With none, all: copying nothing would leave the pasted original on the clipboard."""
        part = self._editor.selection()
        finishing.copy(self._session, part if part.start < part.end else None, is_cut=is_cut)

    def _rewrite(self) -> None:
        selection = self._editor.selection()
        self._session.runner.rewrite(selection if selection.start < selection.end else None)

    def _lock(self) -> None:
        def take(dialog: EntryDialog) -> None:
            options.locked = tuple(posting.tidy_terms(dialog.values()[0].splitlines()))
            options.changed.emit()
            dialog.accept()
            self._session.messages.announce(f"Locked in this draft: {len(options.locked)}.")

        options, selected = self._session.options, self._editor.selection().of(self._editor.text())
        field = box("Words", "\n".join(posting.tidy_terms([*options.locked, selected])))
        EntryDialog(self._session.window, "Lock words", _LOCKED, [field], take)

    def _choose_blend(self) -> None:
        def take(dialog: EntryDialog) -> None:
            other, percent = dialog.values()
            session.options.blend = (other, int(percent) / 100) if int(percent) else None
            session.options.changed.emit()
            dialog.accept()

        session = self._session
        name, weight = session.options.blend or ("", 0.5)
        other = choice("Other profile", [n for n in session.profiles.names if n != session.profile])
        other.setCurrentText(name)
        fields = other, Percent("Its share", weight)
        EntryDialog(session.window, "Blend voices", _BLEND, fields, take)

    def _choose_pseudonym(self) -> None:
        def take(dialog: EntryDialog) -> None:
            options.pseudonym = dialog.values()[0].strip()
            dialog.accept()

        options = self._session.options
        field = line("Name", options.pseudonym)
        EntryDialog(self._session.window, "Pseudonym", _PSEUDONYM, [field], take)

    def _edit_terms(self) -> None:
        keeper, profile = self._session.profiles, self._session.profiles.receiver

        def save(dialog: EntryDialog) -> None:
            terms = dialog.values()[0].splitlines()
            keeper.change(
                lambda library: posting.save_terms(library, profile, terms), dialog=dialog
            )

        def ask(terms: list[str]) -> None:
            EntryDialog(keeper.window, "My terms", _TERMS, [box("Terms", "\n".join(terms))], save)

        keeper.submit(LoadTerms(profile), ask)
