"""Keeps the linkability report up with the review's choices, and with edits made by hand."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QColor

from ownhand import posting
from ownhand.privacy.risk import Pointer
from ownhand_desktop.dialogs import EntryDialog, box
from ownhand_desktop.editor.editor import Editor, Line
from ownhand_desktop.profiles.keeper import Keeper
from ownhand_desktop.review.panel import ReviewPanel
from ownhand_desktop.risk.panel import RiskPanel
from ownhand_desktop.risk.requests import LoadTerms, Weigh
from ownhand_desktop.widgets import action
from ownhand_desktop.worker import Worker

_PAUSE_MILLISECONDS = 400
_HIGHLIGHT = QColor(230, 140, 30, 80)
_MOST_HIGHLIGHTS = 2000
_EARLIER = (
    "Paste an earlier anonymous post, to see whether this draft links to it. It is not saved."
)
_TERMS = "Words that must not appear in a post, one to a line: a project, a team, a nickname."


class RiskController(QObject):
    def __init__(self, editor: Editor, review: ReviewPanel, worker: Worker, keeper: Keeper) -> None:
        super().__init__(editor)
        self._editor, self._review, self._worker, self._keeper = editor, review, worker, keeper
        self._original: str | None = None
        self._earlier = ""
        self._in_draft: Sequence[Pointer] = ()
        self.panel = RiskPanel()
        self.terms_action = action(self, "My terms…", "", self._edit_terms)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._weigh)
        for signal in (
            editor.textChanged,
            review.chosen,
            review.closed,
            self.panel.suspects_changed,
        ):
            signal.connect(self._follow)
        self.panel.earlier_wanted.connect(self._ask_for_earlier)
        self.panel.dismissed.connect(self._close)
        self.panel.pointers.currentTextChanged.connect(self._highlight)

    def begin(self, original: str) -> None:
        self._original = original
        self.panel.show()
        self._follow()

    def reset(self) -> None:
        """Forget the last draft. Called when another is opened."""
        self._earlier = ""
        self._close()

    def follow_profiles(self) -> None:
        keeper = self._keeper
        self.terms_action.setEnabled(keeper.profile is not None)
        self.panel.offer_suspects([name for name in keeper.names if name != keeper.profile])
        self._follow()

    def _close(self) -> None:
        self._original = None
        self._follow()
        self.panel.show_problem("")
        self.panel.hide()

    def _follow(self) -> None:
        self._worker.cancel_lane(Weigh.lane)
        if self._in_draft:
            self._in_draft = ()
            self._highlight("")
        if self._original is not None:
            self.panel.show_waiting()
            self._pause.start()

    def _weigh(self) -> None:
        if self._original is None:
            return
        if (profile := self._keeper.profile) is None:
            self.panel.show_problem(posting.NO_REPORT)
            return
        pending = self._review.pending_post

        def show(report: posting.Report | None) -> None:
            if report is not None:
                # Until Apply, the editor still holds the original.
                self._in_draft = (report.after if pending is None else report.before).pointers
                self.panel.show_report(report)
                self._highlight("")

        after = self._editor.text() if pending is None else pending
        earlier = [self._earlier] if self._earlier.strip() else []
        request = Weigh(profile, sorted(self.panel.suspects), earlier, self._original, after)
        self._worker.submit(request, show, lambda error: self.panel.show_problem(str(error)))

    def _highlight(self, reason: str) -> None:
        """With no `reason`, all that points to the writer."""
        spans = [s for p in self._in_draft if reason in ("", p.reason) for s in p.spans]
        self._editor.highlight("risk", spans[:_MOST_HIGHLIGHTS], _HIGHLIGHT, Line.DashUnderline)

    def _ask_for_earlier(self) -> None:
        def take(dialog: EntryDialog) -> None:
            (self._earlier,) = dialog.values()
            dialog.accept()
            self._follow()

        EntryDialog(
            self.panel, "Earlier post", _EARLIER, [box("Earlier post", self._earlier)], take
        )

    def _edit_terms(self) -> None:
        keeper, profile = self._keeper, self._keeper.receiver

        def save(dialog: EntryDialog) -> None:
            terms = dialog.values()[0].splitlines()
            keeper.change(
                lambda library: posting.save_terms(library, profile, terms), dialog=dialog
            )

        def ask(terms: list[str]) -> None:
            EntryDialog(keeper.window, "My terms", _TERMS, [box("Terms", "\n".join(terms))], save)

        keeper.submit(LoadTerms(profile), ask)
