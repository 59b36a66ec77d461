"""Marks in the editor what was replaced, and what needs the user. The step says which of them."""

from PySide6.QtCore import QObject, QPointF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import QWidget

from ownhand.privacy.result import Mark
from ownhand.text.edits import Span
from ownhand_desktop.editor.editor import Editor, Line, look
from ownhand_desktop.review.diff import widened
from ownhand_desktop.review.review import Review
from ownhand_desktop.session import Session
from ownhand_desktop.settings.theme import application_theme, colour

_REPLACED, _WORTH_A_LOOK, _NEEDS_YOU = "replaced", "worth a look", "needs you"
# In the order of drawing: the tint, the line's colour and the line. Not only the colours differ.
_LOOKS = {
    _REPLACED: ("good_tint", "good", Line.NoUnderline),
    _WORTH_A_LOOK: (None, "muted", Line.DotLine),
    _NEEDS_YOU: ("warning_tint", "warning", Line.DashUnderline),
}
_BETWEEN, _MARGIN = "      ", 20


class Legend(QWidget):
    """What the marks that are in the text mean, each in its own look."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._states = session, list[str]()
        self.setFixedHeight(2 * self.fontMetrics().height())
        self.setAccessibleName("Marks")
        session.reviewing.changed.connect(self._show)
        session.reviewing.turned.connect(self._show)
        session.checker.changed.connect(self._show)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, ranges = _BETWEEN.join(["Marks in the text:", *self._states]), []
        for state in self._states:
            ranges.append(part := QTextLayout.FormatRange())
            part.start, part.length = text.index(state), len(state)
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
        is_shown = self._session.reviewing.view == "result"
        self._states = [state for state, own in marked(self._session).items() if own and is_shown]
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
        if (review := self._session.reviewing.review) is None:
            self._editor.highlight("review", [])
            return
        if not self._session.reviewing.is_in_step:
            return  # Those that are there have moved with the typing.
        text, sight = review.result.text, self._editor.sight()
        looks = [
            ([shown_span(text, span) for span in own], look(*_LOOKS[state]))
            for state, spans in marked(self._session).items()
            if (own := [span for span in spans if span.touches(sight)])
        ]
        self._editor.highlight("review", looks)


def marked(session: Session) -> dict[str, list[Span]]:
    """The changes of the present step, and in every step the telling details that are left."""
    spans: dict[str, list[Span]] = {state: [] for state in _LOOKS}
    if (review := session.reviewing.review) is None:
        return spans
    is_wording = session.reviewing.step == "wording" or not review.is_for_posting
    for mark in review.marks:
        is_of_step = is_wording == (mark.finding is None)
        if mark.is_kept:
            finding = mark.finding
            if (is_of_step and mark.kind == "offer") or (finding and finding.is_telling):
                spans[_NEEDS_YOU].append(mark.span)
            elif (
                is_of_step and finding and finding.kind == "point" and finding.key in review.waiting
            ):
                spans[_WORTH_A_LOOK].append(mark.span)
        # A detail that a new wording does without has no place to be marked.
        elif is_of_step and (mark.mention or mark.kind in ("wording", "dropped")):
            spans[_REPLACED].append(mark.span)
    return spans


def shown_span(text: str, span: Span) -> Span:
    """Where something was taken out, the word beside it bears the mark, or else a character."""
    if (start := span.start) < span.end:
        return span
    for place in (start - text.endswith(" ", 0, start), min(start + 1, len(text))):
        if (word := widened(text, Span(place, place))).start < word.end:
            return word
    return Span(max(start - 1, 0), max(start, 1))


def mark_at(review: Review, place: int) -> Mark | None:
    """A detail before the sentence that holds it, and a word's own mark before one it bears."""
    point = Span(place, place)

    def rank(mark: Mark) -> tuple[bool, bool, int]:
        return mark.finding is None, not mark.span.touches(point), mark.span.end - mark.span.start

    marks = (mark for mark in review.marks if mark.kind != "typed")
    here = [mark for mark in marks if shown_span(review.result.text, mark.span).touches(point)]
    return min(here, key=rank, default=None)
