"""The four things that can become of a detail, as buttons for the card and for the list."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QPushButton, QWidget

from ownhand.privacy.decisions import DROP, KEEP, PROPOSAL, Choice
from ownhand.privacy.post import Detail
from ownhand_desktop.dialogs import EntryDialog, line
from ownhand_desktop.review.reviewing import Reviewing
from ownhand_desktop.widgets import button


def decide(reviewing: Reviewing, details: Sequence[Detail], choice: Choice) -> None:
    if (review := reviewing.current()) is not None:
        reviewing.decide(review.post.decided(review.decisions, {d.key for d in details}, choice))


class DetailChoices:
    """`chosen` gives the details that they are for."""

    def __init__(
        self, parent: QWidget, reviewing: Reviewing, chosen: Callable[[], Sequence[Detail]]
    ) -> None:
        self._parent, self._reviewing, self._chosen = parent, reviewing, chosen
        self.hide = button("Replace", lambda: decide(reviewing, chosen(), PROPOSAL))
        self.keep = button("Keep mine", lambda: decide(reviewing, chosen(), KEEP))
        self.own = button("My own words…", self._ask)
        self.drop = button("Drop the sentence", lambda: decide(reviewing, chosen(), DROP))
        self.buttons: list[QPushButton] = [self.hide, self.keep, self.own, self.drop]

    def refresh(self) -> None:
        """The button of the present choice is down."""
        review, chosen = self._reviewing.review, self._chosen()
        states = {review.action(detail) for detail in chosen if review}
        for each, state in zip(self.buttons, ("proposal", "keep", "own", "drop"), strict=True):
            each.setCheckable(True)
            each.setChecked(states == {state})
            each.setEnabled(len(chosen) == 1 if each is self.own else bool(chosen))

    def _ask(self) -> None:
        def take(dialog: EntryDialog) -> None:
            decide(self._reviewing, [detail], Choice("own", dialog.values()[0].strip()))
            dialog.accept()

        self.refresh()
        (detail,) = self._chosen()
        prompt = f"What should stand in place of “{' '.join(detail.text.split())}”?"
        field = line("Your words", detail.proposal or "")
        EntryDialog(self._parent.window(), "My own words", prompt, [field], take)
