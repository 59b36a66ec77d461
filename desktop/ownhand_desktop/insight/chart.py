"""The four main dimensions as lines, with texts on them and familiar registers beneath."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

from ownhand.style.register.features import MAIN_DIMENSIONS
from ownhand.style.register.reference import LANDMARKS, landmarks_for, nearest_landmark
from ownhand_desktop.settings.theme import colour

_MARGIN, _RADIUS, _GAP = 8.0, 6.0, 6.0
_LABEL_ROWS = 3
# The two ends of each dimension, in words that need no linguistics.
_POLES = (
    ("Packed with facts", "Personal and chatty"),
    ("Explains", "Tells a story"),
    ("You had to be there", "Spells it all out"),
    ("Stays neutral", "Argues a case"),
)


@dataclass(frozen=True)
class Look:
    """Each has a shape of its own, so that none depends on its colour."""

    corners: int
    colour: str


DRAFT, PROFILE, OTHER_VERSION = Look(24, "accent"), Look(4, "warning"), Look(3, "good")


@dataclass(frozen=True)
class Mark:
    name: str
    look: Look
    scores: Sequence[float]
    is_rough: bool
    """It is drawn hollow."""


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()
        self.setAccessibleName("Register")
        self._small = QFont(self.font())
        self._small.setPointSizeF(self._small.pointSizeF() * 0.85)
        self._line = float(self.fontMetrics().height())
        self._small_line = QFontMetricsF(self._small).height() - 2
        self._band = self._line + 2 * _RADIUS + _LABEL_ROWS * self._small_line + _GAP
        self.setFixedHeight(round(self._line + _GAP + len(MAIN_DIMENSIONS) * self._band))

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.setAccessibleDescription(" ".join(map(_in_words, marks)))
        self.update()

    def place(self, dimension: int, score: float) -> float:
        """The line reaches past every landmark and every mark."""
        points = [*LANDMARKS.values(), *(mark.scores for mark in self.marks)]
        scores, room = [own[dimension] for own in points], MAIN_DIMENSIONS[dimension].spread / 2
        low, high = min(scores) - room, max(scores) + room
        return _MARGIN + (self.width() - 2 * _MARGIN) * (score - low) / (high - low)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_legend(painter)
            for dimension in range(len(MAIN_DIMENSIONS)):
                self._draw_band(painter, dimension, self._line + _GAP + dimension * self._band)

    def _draw_legend(self, painter: QPainter) -> None:
        left = _MARGIN
        for mark in self.marks:
            _draw_mark(painter, mark, QPointF(left + _RADIUS, self._line / 2))
            left += 2 * _RADIUS + _GAP
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            painter.drawText(QPointF(left, self.fontMetrics().ascent()), mark.name)
            left += self.fontMetrics().horizontalAdvance(mark.name) + 2 * _GAP

    def _draw_band(self, painter: QPainter, dimension: int, top: float) -> None:
        poles = QRectF(_MARGIN, top, self.width() - 2 * _MARGIN, self._line)
        painter.setFont(self.font())
        painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
        painter.drawText(poles, Qt.AlignmentFlag.AlignLeft, _POLES[dimension][0])
        painter.drawText(poles, Qt.AlignmentFlag.AlignRight, _POLES[dimension][1])
        axis = poles.bottom() + _RADIUS
        painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
        painter.drawLine(QPointF(poles.left(), axis), QPointF(poles.right(), axis))
        self._draw_landmarks(painter, dimension, axis)
        for mark in reversed(self.marks):
            _draw_mark(painter, mark, QPointF(self.place(dimension, mark.scores[dimension]), axis))

    def _draw_landmarks(self, painter: QPainter, dimension: int, axis: float) -> None:
        """Each name goes in the first row with room for it, and is left out if none has."""
        painter.setFont(self._small)
        metrics, ends = QFontMetricsF(self._small), [-_GAP] * _LABEL_ROWS
        names = landmarks_for(dimension, [mark.scores for mark in self.marks])
        for name in sorted(names, key=lambda name: LANDMARKS[name][dimension]):
            x, width = (
                self.place(dimension, LANDMARKS[name][dimension]),
                metrics.horizontalAdvance(name),
            )
            left = min(max(x - width / 2, 0), self.width() - width)
            row = next((row for row, end in enumerate(ends) if end + _GAP <= left), None)
            if row is not None:
                ends[row] = left + width
                painter.drawLine(QPointF(x, axis), QPointF(x, axis + _RADIUS))
                baseline = axis + _RADIUS + row * self._small_line + metrics.ascent()
                painter.drawText(QPointF(left, baseline), name)


def _draw_mark(painter: QPainter, mark: Mark, centre: QPointF) -> None:
    ink, turn = colour(mark.look.colour), math.tau / mark.look.corners
    angles = (turn * corner for corner in range(mark.look.corners))
    painter.setPen(QPen(ink, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush if mark.is_rough else ink)
    painter.drawPolygon([centre + QPointF(math.sin(a), -math.cos(a)) * _RADIUS for a in angles])


def _in_words(mark: Mark) -> str:
    places = (
        f"{low} to {high}, near {nearest_landmark(index, mark.scores)}"
        for index, (low, high) in enumerate(_POLES)
    )
    return f"{mark.name}: {'; '.join(places)}."
