"""Marks the changes and the details in the editor. No two differ in colour alone."""

from collections import defaultdict

from PySide6.QtCore import QObject, QPointF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QWidget

from ownhand.privacy.result import Mark
from ownhand.text.edits import Span
from ownhand_desktop.editor.editor import Editor, Line, look
from ownhand_desktop.review.diff import widened
from ownhand_desktop.review.review import Review
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import application_theme, colour

# In the order of drawing: the tint, the line's colour and the line.
_LOOKS = {
    "mine": (None, "outline", Line.DotLine),
    "reworded": (None, "reworded", Line.SingleUnderline),
    "pointer": ("warning_tint", "warning", Line.DotLine),
    "harmless": (None, "warning", Line.DotLine),
    "hidden": ("good_tint", "good", Line.NoUnderline),
    "kept": ("warning_tint", "warning", Line.DashUnderline),
    "open": ("danger_tint", "danger", Line.DashUnderline),
}

_MEANINGS = {
    "open": "still points to you",
    "kept": "you kept this",
    "hidden": "detail replaced",
    "reworded": "new wording",
    "pointer": "still like you",
    "harmless": "may matter",
}
_BETWEEN, _MARGIN = "      ", 20


class Legend(QWidget):
    """What the marks that are in the text mean, each in its own look."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._reviewing, self._states = session.reviewing, list[str]()
        self._checker = session.checker
        self.setFixedHeight(2 * self.fontMetrics().height())
        self.setAccessibleName("Marks")
        session.reviewing.changed.connect(self._show)
        session.reviewing.turned.connect(self._show)
        session.checker.changed.connect(self._show)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, ranges = _BETWEEN.join(_MEANINGS[state] for state in self._states), []
        for state in self._states:
            ranges.append(part := QTextLayout.FormatRange())
            part.start, part.length = text.index(_MEANINGS[state]), len(_MEANINGS[state])
            part.format = look(*_LOOKS[state])
        layout = QTextLayout(text, self.font())
        layout.setFormats(ranges)
        layout.beginLayout()
        line = layout.createLine()
        line.setLineWidth(self.width() - 2 * _MARGIN)
        layout.endLayout()
        with QPainter(self) as painter:
            painter.setPen(colour("muted"))
            room = self.width() - line.naturalTextWidth(), self.height() - line.height()
            layout.draw(painter, QPointF(*room) / 2)

    def _show(self) -> None:
        review = self._reviewing.review if self._reviewing.view == "result" else None
        present = {state_of(review, mark) for mark in review.result.marks} if review else set()
        if review and self._reviewing.step == "wording" and self._checker.pointers:
            present.add("pointer")
        self._states = [state for state in _MEANINGS if state in present]
        self.setVisible(bool(self._states))
        self.update()


class Marks(QObject):
    """Only those in sight, since Qt moves every mark at every key."""

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(editor)
        self._session, self._editor = session, editor
        # Setting marks can scroll the editor, and Qt crashes if they are set again meanwhile.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._draw)
        for signal in (
            session.reviewing.changed,
            session.reviewing.turned,
            session.checker.changed,
            editor.resized,
            editor.verticalScrollBar().valueChanged,
            application_theme().changed,
        ):
            signal.connect(self._draw_soon)

    def _draw_soon(self) -> None:
        self._soon.start()

    def _draw(self) -> None:
        reviewing, spans = self._session.reviewing, defaultdict[str, list[Span]](list)
        if (review := reviewing.review) is not None:
            if not reviewing.is_in_step:
                return  # Those that are there have moved with the typing.
            sight, marks = self._editor.sight(), review.result.marks
            for mark in marks:
                if mark.span.touches(sight):
                    spans[state_of(review, mark)].append(shown_span(review, mark))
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


def shown_span(review: Review, mark: Mark) -> Span:
    """Where something was taken out, the word beside it bears the mark, or else a character."""
    text, start = review.result.text, mark.span.start
    if start < mark.span.end:
        return mark.span
    for place in (start - text.endswith(" ", 0, start), min(start + 1, len(text))):
        if (word := widened(text, Span(place, place))).start < word.end:
            return word
    return Span(max(start - 1, 0), max(start, 1))


def mark_at(review: Review, place: int) -> Mark | None:
    """A detail before the sentence that holds it, and a word's own mark before one it bears."""
    point = Span(place, place)

    def rank(mark: Mark) -> tuple[bool, bool, int]:
        return mark.finding is None, not mark.span.touches(point), mark.span.end - mark.span.start

    here = [mark for mark in review.result.marks if shown_span(review, mark).touches(point)]
    return min(here, key=rank, default=None)
