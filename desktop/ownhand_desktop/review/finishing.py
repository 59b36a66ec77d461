"""The ways out of a draft and a review: Copy, Apply, purge and Discard."""

from ownhand.text.edits import Span
from ownhand_desktop.clipboard import copy_text
from ownhand_desktop.drafts.purging import purge
from ownhand_desktop.review.describing import counted
from ownhand_desktop.review.review import Review, repeats
from ownhand_desktop.session import Session
from ownhand_desktop.widgets import ask, confirm

_MOST_NAMED = 5
_PURGE = (
    "The result on the screen stays your draft.\n\nYour original is still saved on this computer, "
    "with its earlier versions. Purging deletes them for good."
)
_PURGING = "Finish and purge the original"


def worries(session: Session, part: Span | None = None) -> list[str]:
    """Why the text on the screen, or `part` of it, may not be fit to post."""
    from ownhand.privacy.leaks.finder import private_spans

    review, text = session.reviewing.current(), session.document.text()
    part, reasons = part or Span(0, len(text)), []
    spans, unread = list[Span](), [part]
    again = repeats(session.reviewing.hidden, text)
    if review is not None and review.is_for_posting:
        marks = [mark for mark in review.result.marks if mark.finding]
        spans += [mark.span for mark in marks if review.is_exposed(mark)]
        # A stand-in may share words with another detail, and a kept detail was chosen.
        again = [s for s in again if not any(review.settles(mark, s) for mark in marks)]
        if review.stage != "begun" and review.result.is_checked:
            unread = [mark.span for mark in marks if review.is_own_words(mark)]
        if review.stage != "whole":
            reasons.append("Anonymize has not finished, so some of the text is as you wrote it.")
        if not review.result.is_checked:
            reasons.append("What you have just typed has not been checked yet.")
    spans += [span.shifted(at.start) for at in unread for span in private_spans(at.of(text))]
    found = (" ".join(s.of(text).split()) for s in sorted(spans + again) if s.overlaps(part))
    if names := list(dict.fromkeys(found)):
        lines = [f"•  {name[:80]}" for name in names[:_MOST_NAMED]]
        lines += [f"and {len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)
        lead = f"This text still holds {counted(len(names), 'detail')} that could identify someone:"
        reasons.append("\n".join([lead, *lines]))
    if reasons and review and (kept := _kept_on_purpose(review, part, spans + again)):
        more = counted(kept, "more detail" if names else "detail")
        reasons.append(f"It also holds {more} that you kept on purpose.")
    return reasons


def _kept_on_purpose(review: Review, part: Span, named: list[Span]) -> int:
    """How many telling details in `part` the verdict counts, and the question does not name."""
    left, listed = set[str](), set[str]()
    for mark in review.result.marks:
        finding = mark.finding
        if finding and finding.is_telling and mark.is_kept and mark.span.overlaps(part):
            (listed if any(map(mark.span.overlaps, named)) else left).add(finding.key)
    return len(left - listed)


def copy(session: Session, part: Span | None = None, *, is_cut: bool = False) -> None:
    """The result is brought on the screen first, so the clipboard never gets what is not shown."""
    reviewing = session.reviewing
    session.show_page("draft")
    reviewing.turn("result")
    reasons, text = worries(session, part), session.document.text()
    if not text.strip():
        session.messages.announce("There is nothing to copy.")
        return

    def go_on() -> None:
        # A run may have changed the text behind the question.
        is_same = session.document.text() == text
        if part is None and not is_same:
            copy(session)
            return
        copy_text(part.of(text) if part else text)
        if part is None:
            reviewing.note_copy()
            session.messages.announce(
                "Copied the result." if reviewing.review else "Copied the text on the screen."
            )
        elif is_cut and is_same:
            session.document.replace([(part, "")])

    if reasons:
        answer = "Cut anyway" if is_cut else "Copy anyway"
        confirm(session.window, "\n\n".join(reasons), answer, go_on, refusal="Go back")
    else:
        go_on()


def finish(session: Session) -> None:
    """A post's original is offered for purging, unless it was never stored."""
    review, key = session.reviewing.current(), session.autosave.draft.key

    def keep() -> None:
        session.reviewing.finish()
        session.messages.announce("The changes are in the draft. Undo takes them back.")

    def keep_and_purge() -> None:
        if key == session.autosave.draft.key:
            purge(session, is_private=False)

    if review is not None and review.is_for_posting and not session.is_private:
        session.reviewing.turn("result")
        answers = {_PURGING: keep_and_purge, "Finish without purging": keep}
        ask(session.window, _PURGE, answers, dangerous=_PURGING)
    elif review is not None:
        keep()


def discard(session: Session) -> None:
    if (review := session.reviewing.current()) and review.decisions.typed:
        question = "Go back to the original? What you have typed during the review goes too."
        confirm(session.window, question, "Restore original", session.reviewing.discard)
    else:
        session.reviewing.discard()
