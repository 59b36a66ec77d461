"""Deletes the open draft and its history from the store, and goes on with the text on screen."""

from dataclasses import replace

from ownhand.errors import OwnhandError
from ownhand_desktop.drafts.autosave import new_draft
from ownhand_desktop.drafts.notes import Notes
from ownhand_desktop.drafts.requests import RemoveDraft
from ownhand_desktop.session import Session
from ownhand_desktop.unlocking import submit_unlocking


def purge(session: Session, *, is_private: bool) -> None:
    """A review holds the original, so only a private draft keeps it, in memory."""
    review, autosave, messages = session.reviewing.current(), session.autosave, session.messages
    old = autosave.draft

    def report(_: None) -> None:
        autosave.stored.emit()
        if old.origin:
            messages.tell(f"Purged from the store. The file {old.origin.path} remains.")
        elif is_private:
            messages.announce("Purged from the store, with its history.")
        else:
            messages.announce("The original is purged. Only the text on the screen is kept.")

    def fail(error: OwnhandError) -> None:
        messages.tell(f"The purge is not complete. {error} Delete the old draft from the list.")

    kept = review if is_private and review and review.stage != "begun" else None
    draft = replace(new_draft(old.text), is_assisted=old.is_assisted)
    session.open_draft(draft, Notes(session.options.locked, kept), is_private=is_private)
    autosave.forget(old.key)
    autosave.save()
    submit_unlocking(session.workers.store, session.window, RemoveDraft(old.key), report, fail)
