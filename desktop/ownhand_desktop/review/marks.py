"""Marks the changes and the details in the editor. Each has a line as well as a colour."""

from collections import defaultdict

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextCharFormat

from ownhand.privacy.result import Mark
from ownhand.text.edits import Span
from ownhand_desktop.editor.editor import Editor, Line, look
from ownhand_desktop.review.review import Review
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import application_theme

# In the order of drawing: the tint, the line's colour and the line.
_LOOKS = {
    "mine": (None, "outline", Line.DotLine),
    "reworded": (None, "reworded", Line.SingleUnderline),
    "pointer": ("warning_tint", "warning", Line.DotLine),
    "harmless": (None, "warning", Line.DotLine),
    "hidden": ("good_tint", "good", Line.SingleUnderline),
    "kept": ("warning_tint", "warning", Line.DashUnderline),
    "open": ("danger_tint", "danger", Line.DashUnderline),
}


class Marks(QObject):
    """Only those in sight, since Qt moves every mark at every key."""

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(editor)
        self._session, self._editor = session, editor
        for signal in (
            session.reviewing.changed,
            session.reviewing.turned,
            session.checker.changed,
            editor.resized,
            editor.verticalScrollBar().valueChanged,
            application_theme().changed,
        ):
            signal.connect(self._draw)

    def _draw(self) -> None:
        reviewing, spans = self._session.reviewing, defaultdict[str, list[Span]](list)
        if (review := reviewing.review) is not None:
            if not reviewing.is_in_step:
                return  # Those that are there have moved with the typing.
            sight, marks = self._editor.sight(), review.result.marks
            for mark in marks:
                if mark.span.touches(sight):
                    spans[state_of(review, mark)].append(shown_span(mark))
            if reviewing.step == "wording":
                pointers = self._session.checker.pointers
                spans["pointer"] = [span for span, _ in pointers if span.touches(sight)]
        looks: list[tuple[list[Span], QTextCharFormat]] = [
            (spans[state], look(*parts)) for state, parts in _LOOKS.items() if spans[state]
        ]
        self._editor.highlight("review", looks)


def state_of(review: Review, mark: Mark) -> str:
    if mark.finding is None:
        return "mine" if mark.is_kept or mark.kind == "typed" else "reworded"
    if not mark.is_kept:
        return "hidden"
    if mark.finding.default == "keep":
        return "harmless"
    return "kept" if mark.finding.key in review.decisions.details else "open"


def shown_span(mark: Mark) -> Span:
    """Where something was taken out, the character beside it bears the mark."""
    start, end = mark.span.start, mark.span.end
    return mark.span if start < end else Span(max(start - 1, 0), max(start, 1))


def mark_at(review: Review, place: int) -> Mark | None:
    """A detail before the sentence that holds it."""
    here = [m for m in review.result.marks if shown_span(m).touches(Span(place, place))]
    return min(here, key=lambda m: (m.finding is None, m.span.end - m.span.start), default=None)
